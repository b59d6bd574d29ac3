import { and, eq, isNotNull, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { z } from "zod";
import { endOfMonth } from "@/lib/bookings/is-share-frozen";
import { bookings } from "@/lib/bookings/tables";
import { timeZone } from "@/lib/core/brussels-time";
import { numeric } from "@/lib/core/input";
import { isOwnEntry } from "@/lib/payments/ledger";
import { ledgerEntries, ledgerLines } from "@/lib/payments/tables";
import type { Database } from "@/lib/platform/database";

export const yearInput = numeric(z.int().min(2000).max(2999));

/** Each month of a monthly stay counts as a stay of its own. `month` is null for any other. */
export const lastDayOf = (month: SQLWrapper) => sql`coalesce(${month}, (${bookings.stay}->>'to')::date)`;

/** A month is also over once its stay has been ended. */
export const endOf = (month: SQLWrapper) => sql`least(${endOfMonth(month)}, ${bookings.endsAt})`;

/** When the stay or month of a ledger line is over. */
export const earnedAt = endOf(ledgerLines.month);

export const dayOf = (instant: typeof ledgerEntries.at | typeof bookings.cancelledAt) =>
  sql`(${instant} at time zone ${timeZone})::date`;

/** Money counts on the stay's last day, or on its own if that is later, so a period that is over never changes. */
export const countedDay = sql`greatest(${lastDayOf(ledgerLines.month)}, ${dayOf(ledgerEntries.at)})`;

/** What the selected ledger lines come to, for an owner. */
export function lineTotals() {
  const credit = (name: string, lines: SQL) =>
    sql`coalesce(-sum(${ledgerLines.amount}) filter (where ${lines}), 0)`.mapWith(Number).as(name);
  const { account } = ledgerLines;
  const { kind } = ledgerEntries;
  return {
    charged: credit("charged", sql`${account} in ('owed_to_owners', 'commission') and ${kind} = 'charge'`),
    commission: credit("kept", sql`${account} = 'commission'`),
    share: credit("share", sql`${account} = 'owed_to_owners' and ${kind} <> 'transfer'`),
    paidOut: credit("paid_out", sql`${account} = 'stripe' and ${kind} = 'transfer'`),
  };
}

/** A monthly stay's other lines only move money between Stripe and the driver. */
const belongsToStay = sql`(${ledgerLines.month} is not null or ${bookings.stay}->'monthly' is null)`;

/** What the ledger says of each paid booking or month in each period, to select from or to join. `period` is its first day. */
export function bookingFigures(db: Database, unit: "month" | "quarter", which: SQL | undefined) {
  return db
    .select({
      bookingId: bookings.id,
      period: sql`date_trunc(${unit}, ${countedDay}::timestamp)::date`.as("period"),
      month: ledgerLines.month,
      ...lineTotals(),
    })
    .from(bookings)
    .innerJoin(ledgerLines, eq(ledgerLines.bookingId, bookings.id))
    .innerJoin(ledgerEntries, eq(ledgerEntries.id, ledgerLines.entryId))
    .where(and(isNotNull(bookings.confirmedAt), isOwnEntry, belongsToStay, which))
    .groupBy(sql`1, 2, 3`)
    .as("figures");
}

export const sumOf = (column: SQL.Aliased<number>) => sql`coalesce(sum(${column}), 0)`.mapWith(Number);
