import { and, eq, isNull, sql } from "drizzle-orm";
import { disputes } from "@/lib/payments/tables";
import type { Database } from "@/lib/platform/database";
import { supportCases } from "./cases/tables";
import { bookings } from "./tables";

export type Freeze = "case" | "dispute";

/** The owner is not paid for a booking while it has an open case or dispute. For a query on `bookings`. */
export const freezeOfBooking = sql<Freeze | null>`case
  when exists (select from ${disputes} where ${disputes.bookingId} = ${bookings.id} and ${disputes.status} = 'open')
    then 'dispute'
  when exists (select from ${supportCases} where ${supportCases.bookingId} = ${bookings.id} and ${supportCases.closedAt} is null)
    then 'case'
  end`;

export async function isShareFrozen(db: Database, bookingId: string): Promise<boolean> {
  return (
    (await db.$count(bookings, and(eq(bookings.id, bookingId), sql`${freezeOfBooking} is not null`))) > 0
  );
}

export async function hasOpenCase(db: Database, bookingId: string): Promise<boolean> {
  return (
    (await db.$count(
      supportCases,
      and(eq(supportCases.bookingId, bookingId), isNull(supportCases.closedAt)),
    )) > 0
  );
}
