import { and, eq, isNull } from "drizzle-orm";
import type { Database } from "@/lib/platform/database";
import { disputes, supportCases } from "./tables";

/** The owner is not paid for a booking while it has an open case or dispute. Ask under the booking's lock. */
export async function isShareFrozen(db: Database, bookingId: string): Promise<boolean> {
  return (
    (await hasOpenCase(db, bookingId)) ||
    (await db.$count(disputes, and(eq(disputes.bookingId, bookingId), eq(disputes.status, "open")))) > 0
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
