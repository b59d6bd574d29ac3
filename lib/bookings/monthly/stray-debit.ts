import { and, eq, isNotNull } from "drizzle-orm";
import { payments } from "@/lib/payments/tables";
import type { Database } from "@/lib/platform/database";

/** Whether a debit for a month that she will not have may still leave her account. */
export async function readHasStrayDebit(db: Database, bookingId: string): Promise<boolean> {
  const isStray = and(
    eq(payments.bookingId, bookingId),
    eq(payments.status, "lapsed"),
    isNotNull(payments.chargeRequest),
  );
  return (await db.$count(payments, isStray)) > 0;
}
