import { and, eq, isNull, type SQLWrapper, sql } from "drizzle-orm";
import { type Day, timeZone } from "@/lib/core/brussels-time";
import { terms } from "@/lib/core/terms";
import { disputes, orders, payments } from "@/lib/payments/tables";
import type { Database } from "@/lib/platform/database";
import { supportCases } from "./cases/tables";
import { bookings } from "./tables";

export type Freeze = "case" | "dispute";

/** Midnight after a month's last day. */
export const endOfMonth = (month: SQLWrapper) => sql`((${month} + 1)::timestamp at time zone ${timeZone})`;

const monthOfOrder = sql`(${orders.stay}->>'to')::date`;

/**
 * The owner is not paid for a booking while it has an open case or dispute. For a query on `bookings`. Where
 * `month` is not null, only a dispute about its payment counts, or a case from its start until its payout.
 */
export const freezeOf = (month: SQLWrapper) => sql<Freeze | null>`case
  when exists (
    select from ${disputes}
    join ${payments} on ${payments.id} = ${disputes.paymentId} join ${orders} on ${orders.id} = ${payments.orderId}
    where ${disputes.bookingId} = ${bookings.id} and ${disputes.status} = 'open'
      and (${month} is null or ${month} = ${monthOfOrder}))
    then 'dispute'
  when exists (
    select from ${supportCases}
    where ${supportCases.bookingId} = ${bookings.id} and ${supportCases.closedAt} is null
      and (${month} is null
        or ${supportCases.openedAt} <= ${endOfMonth(month)} + make_interval(hours => ${terms.reportHoursAfterEnd})
        and not exists (
          select from ${orders}
          where ${orders.bookingId} = ${bookings.id} and ${orders.kind} in ('stay', 'month')
            and ${monthOfOrder} < ${month} and ${supportCases.openedAt} < ${endOfMonth(monthOfOrder)})))
    then 'case'
  end`;

export async function isShareFrozen(
  db: Database,
  bookingId: string,
  month: Day | null = null,
): Promise<boolean> {
  const isFrozen = sql`${freezeOf(sql`${month}::date`)} is not null`;
  return (await db.$count(bookings, and(eq(bookings.id, bookingId), isFrozen))) > 0;
}

export async function hasOpenCase(db: Database, bookingId: string): Promise<boolean> {
  return (
    (await db.$count(
      supportCases,
      and(eq(supportCases.bookingId, bookingId), isNull(supportCases.closedAt)),
    )) > 0
  );
}
