import { and, type Column, eq, gte, inArray, isNotNull, min, ne, type SQL, sql } from "drizzle-orm";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { today } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import { smallEnterpriseLimit, standardVatPercent } from "@/lib/core/vat";
import { priceAccounts } from "@/lib/payments/ledger";
import { currentLedgerSums } from "@/lib/payments/summaries/ledger-sums";
import { currentSums, hasParts, type Owners, type Summary, sumOf } from "@/lib/payments/summaries/summary";
import { ledgerSums, vatSums } from "@/lib/payments/summaries/tables";
import { ledgerEntries, ledgerLines, orders, payments } from "@/lib/payments/tables";
import { dayOf, yearInput } from "@/lib/payouts/earnings/booking-figures";
import type { Store } from "@/lib/platform/context";
import { findProfile } from "@/lib/tax/profile";
import type { TaxProfile } from "@/lib/tax/tables";

export const warningTurnover: Cents = smallEnterpriseLimit * 0.8;

/** The lines that together are what drivers paid, less what went back. */
const isSale = (account: Column, kind: Column) => and(inArray(account, priceAccounts), ne(kind, "transfer"));

const yearOf = ({ clock }: Store) => Number(today(clock.now()).slice(0, 4));

/** The owners whose turnover of this year, before commission, nears or has passed the limit. */
export function listHighTurnovers(store: Store, owners?: Owners) {
  const amount = sumOf(sql`-${ledgerSums.amount}`);
  return store.db
    .select({ ownerId: sql<string>`${ledgerSums.ownerId}`, amount })
    .from(currentLedgerSums(owners))
    .where(and(isSale(ledgerSums.account, ledgerSums.kind), gte(ledgerSums.period, `${yearOf(store)}-01-01`)))
    .groupBy(ledgerSums.ownerId)
    .having(gte(amount, warningTurnover));
}

export async function readTurnoverWarning(store: Store, { ownerId, status }: TaxProfile) {
  if (status === "vat") return undefined;
  const [high] = await listHighTurnovers(store, [ownerId]);
  if (!high) return undefined;
  const stage = high.amount > smallEnterpriseLimit ? "passed" : "near";
  return { stage, amount: high.amount, year: yearOf(store) } as const;
}

/**
 * The VAT in her sales, by the quarter in which the money came or went, with or without an invoice. Nothing for an
 * owner who never charged any. A year without sales gives the present one.
 */
export async function readOwnVat(store: Store, input: { actor: Actor; year?: unknown }) {
  const ownerId = userIdOf(input.actor);
  const rows = await readQuarters(store, ownerId);
  const isRegistered = (await findProfile(store.db, ownerId))?.status === "vat";
  if (!isRegistered && !rows.some(({ isTaxed }) => isTaxed)) return undefined;

  const years = [...new Set([yearOf(store), ...rows.map(({ year }) => year)])].sort((a, b) => a - b);
  const year = years.find((each) => each === yearInput.safeParse(input.year).data) ?? yearOf(store);
  const ofYear = rows.filter((row) => row.year === year);
  return {
    year,
    years,
    quarters: [1, 2, 3, 4].map((quarter) => {
      const { total = 0, vat = 0 } = ofYear.find((row) => row.quarter === quarter && row.isTaxed) ?? {};
      return { quarter, total, base: total - vat, vat };
    }),
    /** Sold while Oprit did not know her as VAT-registered. */
    untaxed: ofYear.reduce((sum, { isTaxed, total }) => sum + (isTaxed ? 0 : total), 0),
  };
}

function readQuarters({ db, clock }: Store, ownerId: string) {
  return db
    .select({
      year: sql`extract(year from ${vatSums.period})`.mapWith(Number),
      quarter: sql`extract(quarter from ${vatSums.period})`.mapWith(Number),
      isTaxed: sql<boolean>`${vatSums.isTaxed}`,
      total: sumOf(vatSums.total),
      vat: sumOf(vatSums.vat),
    })
    .from(currentSums(db, vatSummary, [ownerId], clock.now()))
    .groupBy(vatSums.period, vatSums.isTaxed)
    .having(hasParts);
}

/** What each payment adds to each quarter's sales. */
export const vatSummary: Summary = {
  table: vatSums,
  figures: [vatSums.total, vatSums.vat],
  count(db, bookingIds) {
    const moves = db
      .select({
        bookingId: ledgerLines.bookingId,
        ownerId: ledgerLines.ownerId,
        paymentId: ledgerEntries.paymentId,
        period: sql`date_trunc('quarter', ${dayOf(ledgerEntries.at)}::timestamp)::date`.as("period"),
        isTaxed: sql`coalesce(${orders.seller}->>'status' = 'vat', false)`.as("is_taxed"),
        countsAt: min(ledgerEntries.at).as("counts_at"),
        paid: sql`-sum(${ledgerLines.amount})`.as("paid"),
      })
      .from(ledgerLines)
      .innerJoin(ledgerEntries, eq(ledgerEntries.id, ledgerLines.entryId))
      .leftJoin(payments, eq(payments.id, ledgerEntries.paymentId))
      .leftJoin(orders, eq(orders.id, payments.orderId))
      .where(
        and(
          isSale(ledgerLines.account, ledgerEntries.kind),
          isNotNull(ledgerLines.ownerId),
          sql`${ledgerLines.bookingId} = any(${bookingIds})`,
        ),
      )
      .groupBy(sql`1, 2, 3, 4, 5`)
      .as("moves");
    // As on an invoice and its credit notes: the VAT in what a payment is worth now, less that in what it was worth.
    const worth = sql`sum(${moves.paid}) over (partition by ${moves.bookingId}, ${moves.paymentId} order by ${moves.period})`;
    const [now, before] = [sql`greatest(0, ${worth})`, sql`greatest(0, ${worth} - ${moves.paid})`];
    const vatIn = (total: SQL) => sql`(${total} - round(${total} * 100.0 / ${100 + standardVatPercent}))`;
    return db
      .select({
        bookingId: moves.bookingId,
        ownerId: moves.ownerId,
        period: moves.period,
        countsAt: moves.countsAt,
        parts: sql`1`.as("parts"),
        isTaxed: moves.isTaxed,
        total: sql`(case when ${moves.isTaxed} then ${now} - ${before} else ${moves.paid} end)::bigint`.as(
          "total",
        ),
        vat: sql`(${vatIn(now)} - ${vatIn(before)})::bigint`.as("vat"),
      })
      .from(moves);
  },
};
