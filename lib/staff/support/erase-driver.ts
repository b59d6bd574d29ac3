import { eq } from "drizzle-orm";
import { blockersOf } from "@/lib/accounts/deletion-blockers";
import { eraseDriverOnBookings } from "@/lib/accounts/erase-person";
import { users } from "@/lib/auth/tables";
import { recordEvent } from "@/lib/bookings/record-event";
import { bookings } from "@/lib/bookings/tables";
import { AppError } from "@/lib/core/app-error";
import type { Store } from "@/lib/platform/context";
import { defineAction } from "../define-action";
import { findByReference, referenceInput, referencesOf } from "./booking-by-reference";

const bookingsOf = ({ db }: Store, email: string) =>
  db
    .select({ id: bookings.id, reference: bookings.reference })
    .from(bookings)
    .where(eq(bookings.email, email))
    .orderBy(bookings.id);

/** Erases the driver of one booking from every booking under her address. */
export const eraseDriver = defineAction({
  name: "erase_guest",
  role: "support",
  input: referenceInput,
  async lock(context, input) {
    const { email } = await findByReference(context, input);
    if (email) await bookingsOf(context, email).for("no key update");
  },
  async plan(context, input) {
    const { email } = await findByReference(context, input);
    if (!email) throw new AppError("invalid_input", "driver_erased");
    const [blocker] = await blockersOf(context, { email });
    if (blocker) throw new AppError("invalid_input", "erase_blocked", { params: { kind: blocker.kind } });
    const hers = await bookingsOf(context, email);
    const references = referencesOf(hers);
    const hasAccount = (await context.db.$count(users, eq(users.email, email))) > 0;
    return {
      subjects: references,
      effects: [
        { kind: "driver_erased", values: { count: hers.length, references: references.join(", ") } },
        { kind: "erasure_is_final" },
        hasAccount && { kind: "account_stays" },
      ],
      async apply() {
        await eraseDriverOnBookings(context.db, email);
        for (const { id } of hers) await recordEvent(context, id, "guest_erased");
      },
    };
  },
});
