import { lt, ne, sql } from "drizzle-orm";
import { bookings } from "@/lib/bookings/tables";
import { dayMs } from "@/lib/core/brussels-time";
import { terms } from "@/lib/core/terms";
import type { Platform } from "@/lib/platform/context";
import { forgetGuestDetails } from "./forget-person";

/** Purges plates and contact details on the schedule that the privacy page states. */
export async function forgetPastGuests({ db, clock }: Pick<Platform, "db" | "clock">): Promise<void> {
  const cutoff = new Date(clock.now().getTime() - terms.guestDetailsKeptDays * dayMs);
  const which = sql`${lt(bookings.endsAt, cutoff)} and ${ne(bookings.email, "")}`;
  await db.transaction((tx) => forgetGuestDetails(tx, which));
}
