import { and, eq, isNotNull, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { z } from "zod";
import { endOfMonth } from "@/lib/bookings/is-share-frozen";
import { bookings } from "@/lib/bookings/tables";
import { timeZone } from "@/lib/core/brussels-time";
import { numeric } from "@/lib/core/input";
import { isOwnEntry } from "@/lib/payments/ledger";
import type { Summary } from "@/lib/payments/summaries/summary";
import { earningSums } from "@/lib/payments/summaries/tables";
import { ledgerEntries, ledgerLines } from "@/lib/payments/tables";
import type { Database } from "@/lib/platform/database";

export const yearInput = numeric(z.int().min(2000).max(2999));

/** Each month of a monthly stay counts as a stay of its own. `month` is null for any other. */
export const lastDayOf = (month: SQLWrapper) => sql`coalesce(${month}, (${bookings.stay}->>'to')::date)`;

/** A month is also over once its stay has been ended. */
export const endOf = (month: SQLWrapper) => sql`least(${endOfMonth(month)}, ${bookings.endsAt})`;

/** When the stay or month of a ledger line is over. */
const earnedAt = endOf(ledgerLines.month);

export const dayOf = (instant: typeof ledgerEntries.at | typeof bookings.cancelledAt) =>
  sql`(${instant} at time zone ${timeZone})::date`;

/** Money counts on the stay's last day, or on its own if that is later, so a period that is over never changes. */
const countedDay = sql`greatest(${lastDayOf(ledgerLines.month)}, ${dayOf(ledgerEntries.at)})`;

/** What the selected ledger lines come to, for an owner. */
function lineTotals() {
  const credit = (name: string, lines: SQL) =>
    sql`coalesce(-sum(${ledgerLines.amount}) filter (where ${lines}), 0)`.mapWith(Number).as(name);
  const { account } = ledgerLines;
  const { kind } = ledgerEntries;
  return {
    charged: credit("charged", sql`${account} in ('owed_to_owners', 'commission') and ${kind} = 'charge'`),
    commission: credit("commission", sql`${account} = 'commission'`),
    share: credit("share", sql`${account} = 'owed_to_owners' and ${kind} <> 'transfer'`),
    paidOut: credit("paid_out", sql`${account} = 'stripe' and ${kind} = 'transfer'`),
  };
}

/** A monthly stay's other lines only move money between Stripe and the driver. */
const belongsToStay = sql`(${ledgerLines.month} is not null or ${bookings.stay}->'monthly' is null)`;

/** What the ledger says of each paid booking or month in each quarter, to select from or to join. `period` is its first day. */
export function bookingFigures(db: Database, which: SQL | undefined) {
  return db
    .select({
      bookingId: bookings.id,
      period: sql`date_trunc('quarter', ${countedDay}::timestamp)::date`.as("period"),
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

const isCharge = sql`${ledgerLines.account} = 'stripe' and ${ledgerEntries.kind} = 'charge'`;

/** The same by month, and also by the year in which it was booked. */
export const earningSummary: Summary = {
  table: earningSums,
  figures: [
    earningSums.received,
    earningSums.charged,
    earningSums.commission,
    earningSums.share,
    earningSums.paidOut,
  ],
  count: (db, bookingIds) =>
    db
      .select({
        bookingId: sql`${bookings.id}`.as("booking_id"),
        period: sql`date_trunc('month', ${countedDay}::timestamp)::date`.as("period"),
        countsAt: earnedAt.as("counts_at"),
        bookedIn: sql`extract(year from ${dayOf(ledgerEntries.at)})::integer`.as("booked_in"),
        isOfStay: sql`${isNotNull(bookings.confirmedAt)} and ${belongsToStay}`.as("is_of_stay"),
        ownerId: bookings.ownerId,
        parts: sql`1`.as("parts"),
        received: sql`coalesce(sum(${ledgerLines.amount}) filter (where ${isCharge}), 0)`.as("received"),
        ...lineTotals(),
      })
      .from(bookings)
      .innerJoin(ledgerLines, eq(ledgerLines.bookingId, bookings.id))
      .innerJoin(ledgerEntries, eq(ledgerEntries.id, ledgerLines.entryId))
      .where(and(isOwnEntry, sql`${bookings.id} = any(${bookingIds})`))
      .groupBy(sql`1, 2, 3, 4, 5`),
};
