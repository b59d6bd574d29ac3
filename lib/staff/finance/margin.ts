import { and, eq, gte, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { requireStaff } from "@/lib/core/actor";
import type { Day } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import { standardVatPercent } from "@/lib/core/vat";
import { pageOf } from "@/lib/owners/page-of";
import { currentLedgerSums, isTaxedCommission } from "@/lib/payments/summaries/ledger-sums";
import { currentParts, type Summary, sumOf } from "@/lib/payments/summaries/summary";
import { ledgerSums, losingPayments } from "@/lib/payments/summaries/tables";
import { ledgerEntries, ledgerLines } from "@/lib/payments/tables";
import type { Database } from "@/lib/platform/database";
import type { StaffContext, StaffInput } from "../context";

/** What the commission leaves, and what was taken off it. */
export type Margin = Record<"commission" | "vat" | "goodwill" | "fees" | "margin", Cents>;

/** `vatIn`, for sums that are too many to fetch. PostgreSQL also rounds a half away from zero. */
const vatIn = (total: SQLWrapper) => sql`(${total} - round(${total} * 100.0 / ${100 + standardVatPercent}))`;

const debitOf = (lines: SQL) => sql`coalesce(sum(${ledgerLines.amount}) filter (where ${lines}), 0)`;

/** `YYYY-MM` in Brussels. */
export const monthOfSum = sql<string>`to_char(${ledgerSums.period}, 'YYYY-MM')`;

/** By month, rounded for each owner as her invoice is, and so also for a month that is not invoiced yet. */
export async function readCommissionVat(db: Database, since: Day): Promise<Map<string, Cents>> {
  const owners = db
    .select({ month: monthOfSum.as("booked_in"), total: sql`-sum(${ledgerSums.amount})`.as("total") })
    .from(currentLedgerSums())
    .where(and(eq(ledgerSums.isTaxed, true), gte(ledgerSums.period, since)))
    .groupBy(ledgerSums.period, ledgerSums.ownerId)
    .as("owners");
  const rows = await db
    .select({ month: owners.month, vat: sql`sum(${vatIn(owners.total)})`.mapWith(Number) })
    .from(owners)
    .groupBy(sql`1`);
  return new Map(rows.map(({ month, vat }) => [month, vat]));
}

const pageSize = 10;

export type LosingPayments = Awaited<ReturnType<typeof listLosingPayments>>;

/** The payments that cost the platform more than they brought it, newest first. It names bookings and no people. */
export async function listLosingPayments({ db }: StaffContext, input: StaffInput<"page">) {
  requireStaff(input.actor, "finance");
  const losses = currentParts(db, lossSummary, undefined);
  const [{ count, lost } = { count: 0, lost: 0 }] = await db
    .select({ count: sql<number>`count(*)::integer`, lost: sumOf(sql`-margin`) })
    .from(losses);
  const { page, pages, limit, offset } = pageOf(input.page, count, pageSize);
  const { rows } = await db.execute<Margin & { id: string; reference: string; paid: Cents; at: string }>(sql`
    select payment_id as id, reference, paid, at, commission, vat, goodwill, fees, margin from ${losses}
    order by at desc, id limit ${limit} offset ${offset}`);
  const payments = rows.map((row) => ({ ...row, at: new Date(row.at) }));
  return { payments, count, lost, page, pages };
}

/** An entry from before entries named their payment has its subject in its key. */
const subject = sql`split_part(split_part(${ledgerEntries.key}, ':', 2), '.', 1)`;

const paymentOfLine = sql`coalesce(
  ${ledgerEntries.paymentId},
  case ${ledgerEntries.kind}
    when 'charge' then (select id from payments where booking_id = ${ledgerLines.bookingId} and id::text = ${subject})
    when 'refund_owed' then
      (select payment_id from refunds where booking_id = ${ledgerLines.bookingId} and id::text = ${subject})
    else (select payment_id from disputes where id = ${subject})
  end,
  (select id from payments where booking_id = ${ledgerLines.bookingId} and paid_at <= ${ledgerEntries.at}
    order by paid_at desc limit 1))`;

/** One that is still under way has its fee and not yet its commission, and so is left out. */
const losses = (bookingIds: SQL) => sql`
  with parts as (
    select ${paymentOfLine} as payment_id,
      -${debitOf(eq(ledgerLines.account, "commission"))}::integer as commission,
      ${vatIn(sql`(-${debitOf(isTaxedCommission)})`)}::integer as vat,
      ${debitOf(eq(ledgerLines.account, "goodwill"))}::integer as goodwill,
      ${debitOf(eq(ledgerLines.account, "stripe_fees"))}::integer as fees
    from ${ledgerLines} join ${ledgerEntries} on ${ledgerEntries.id} = ${ledgerLines.entryId}
    where ${ledgerLines.account} in ('commission', 'goodwill', 'stripe_fees') and ${ledgerLines.bookingId} = any(${bookingIds})
    group by 1
  )
  select booking.id as booking_id, booking.owner_id, payment.id as payment_id, booking.reference,
    payment.received as paid, coalesce(payment.paid_at, payment.created_at) as at,
    parts.commission, vat, goodwill, fees, parts.commission - vat - goodwill - fees as margin
  from parts join payments payment on payment.id = parts.payment_id join bookings booking on booking.id = payment.booking_id
  where parts.commission - vat - goodwill - fees < 0 and payment.status not in ('open', 'processing')`;

export const lossSummary: Summary = { table: losingPayments, count: (_, bookingIds) => losses(bookingIds) };
