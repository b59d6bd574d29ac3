import { randomUUID } from "node:crypto";
import { eq, sql } from "drizzle-orm";
import { updateBooking } from "@/lib/bookings/find-booking";
import { queueMail } from "@/lib/bookings/mail/queue-mail";
import { recordEvent } from "@/lib/bookings/record-event";
import { AppError } from "@/lib/core/app-error";
import { emailInput } from "@/lib/core/input";
import { payments } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import { randomSecret } from "@/lib/platform/ids-and-secrets";
import { defineAction } from "../define-action";
import { findWithDriver, lockByReference, referenceInput } from "./booking-by-reference";

export const resendPass = defineAction({
  name: "resend_pass",
  role: "support",
  input: referenceInput,
  lock: lockByReference,
  async plan(context, input) {
    const { id, reference, status, email } = await findWithDriver(context, input);
    if (status !== "confirmed") throw new AppError("invalid_input", "booking_cancelled");
    return {
      subjects: [reference],
      effects: [{ kind: "pass_mailed", values: { reference } }],
      basis: email,
      apply: () => mailPassAgain(context, id),
    };
  },
});

export function mailPassAgain(store: Store, bookingId: string): Promise<void> {
  return queueMail(store, { bookingId, kind: "confirmation", about: randomUUID() });
}

/** A stranger may have the mail that went astray, so the booking gets a new pass. */
export const correctEmail = defineAction({
  name: "correct_email",
  role: "support",
  input: referenceInput.extend({ email: emailInput.describe("The guest's right address.") }),
  lock: lockByReference,
  async plan(context, input) {
    const booking = await findWithDriver(context, input);
    const { id, reference } = booking;
    const { email } = input;
    if (email === booking.email) throw new AppError("invalid_input", "same_email", { field: "email" });
    const stands = booking.status === "confirmed";
    return {
      subjects: [reference],
      effects: [
        { kind: "email_changed", values: { reference, email } },
        { kind: "old_pass_ends" },
        stands && { kind: "new_pass_mailed", values: { email } },
        booking.codeShownAt !== null && { kind: "code_was_shown" },
      ],
      basis: booking.email,
      async apply() {
        await updateBooking(context.db, booking, { email, pass: randomSecret() });
        // A return from Stripe leads to the pass too, also for an extension that the stranger began.
        await context.db
          .update(payments)
          .set({ returnKey: sql`gen_random_uuid()::text` })
          .where(eq(payments.bookingId, id));
        await recordEvent(context, id, "email_corrected");
        if (stands) await mailPassAgain(context, id);
      },
    };
  },
});
