import { and, eq, isNotNull, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { bookings } from "@/lib/bookings/tables";
import { numeric } from "@/lib/core/input";
import { ledgerEntries, ledgerLines } from "@/lib/ledger/tables";
import type { Database } from "@/lib/platform/database";

export const yearInput = numeric(z.int().min(2000).max(2999));

/** A booking counts in the month, quarter and year of its last day. */
export const lastDay = sql`(${bookings.stay}->>'to')::date`;

/** What the ledger says of each paid booking, to select from or to join. */
export function bookingFigures(db: Database, which: SQL | undefined) {
  const credit = (name: string, lines: SQL) =>
    sql`coalesce(-sum(${ledgerLines.amount}) filter (where ${lines}), 0)`.mapWith(Number).as(name);
  const { account } = ledgerLines;
  const { kind } = ledgerEntries;
  return db
    .select({
      bookingId: bookings.id,
      charged: credit("charged", sql`${account} in ('owed_to_owners', 'commission') and ${kind} = 'charge'`),
      commission: credit("kept", sql`${account} = 'commission'`),
      share: credit("share", sql`${account} = 'owed_to_owners' and ${kind} <> 'transfer'`),
      paidOut: credit("paid_out", sql`${account} = 'stripe' and ${kind} = 'transfer'`),
    })
    .from(bookings)
    .innerJoin(ledgerLines, eq(ledgerLines.bookingId, bookings.id))
    .innerJoin(ledgerEntries, eq(ledgerEntries.id, ledgerLines.entryId))
    .where(and(isNotNull(bookings.confirmedAt), which))
    .groupBy(bookings.id)
    .as("figures");
}

export const sumOf = (column: SQL.Aliased<number>) => sql`coalesce(sum(${column}), 0)`.mapWith(Number);
