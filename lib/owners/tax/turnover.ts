import { and, eq, gte, inArray, ne, type SQL, sql } from "drizzle-orm";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { instantOf, today } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import { smallEnterpriseLimit, standardVatPercent } from "@/lib/core/vat";
import { priceAccounts } from "@/lib/payments/ledger";
import { ledgerEntries, ledgerLines, orders, payments } from "@/lib/payments/tables";
import { dayOf, yearInput } from "@/lib/payouts/earnings/booking-figures";
import type { Store } from "@/lib/platform/context";
import { findProfile } from "@/lib/tax/profile";
import type { TaxProfile } from "@/lib/tax/tables";

export const warningTurnover: Cents = smallEnterpriseLimit * 0.8;

/** The lines that together are what drivers paid, less what went back. */
const isSale = and(inArray(ledgerLines.account, priceAccounts), ne(ledgerEntries.kind, "transfer"));
const paid = sql`-sum(${ledgerLines.amount})`.mapWith(Number);

const yearOf = ({ clock }: Store) => Number(today(clock.now()).slice(0, 4));

/** The owners whose turnover of this year, before commission, nears or has passed the limit. */
export function listHighTurnovers(store: Store, which?: SQL) {
  const newYear = instantOf(`${yearOf(store)}-01-01`, "00:00");
  return store.db
    .select({ ownerId: sql<string>`${ledgerLines.ownerId}`, amount: paid })
    .from(ledgerLines)
    .innerJoin(ledgerEntries, eq(ledgerEntries.id, ledgerLines.entryId))
    .where(and(isSale, gte(ledgerEntries.at, newYear), which))
    .groupBy(ledgerLines.ownerId)
    .having(gte(paid, warningTurnover));
}

export async function readTurnoverWarning(store: Store, { ownerId, status }: TaxProfile) {
  if (status === "vat") return undefined;
  const [high] = await listHighTurnovers(store, eq(ledgerLines.ownerId, ownerId));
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

function readQuarters({ db }: Store, ownerId: string) {
  const period = sql`date_trunc('quarter', ${dayOf(ledgerEntries.at)}::timestamp)`;
  const moves = db
    .select({
      paymentId: ledgerEntries.paymentId,
      period: period.as("period"),
      isTaxed: sql`coalesce(${orders.seller}->>'status' = 'vat', false)`.as("is_taxed"),
      paid: paid.as("paid"),
    })
    .from(ledgerLines)
    .innerJoin(ledgerEntries, eq(ledgerEntries.id, ledgerLines.entryId))
    .leftJoin(payments, eq(payments.id, ledgerEntries.paymentId))
    .leftJoin(orders, eq(orders.id, payments.orderId))
    .where(and(isSale, eq(ledgerLines.ownerId, ownerId)))
    .groupBy(sql`1, 2, 3`)
    .as("moves");
  // As on an invoice and its credit notes: the VAT in what a payment is worth now, less that in what it was worth.
  const worth = sql`sum(${moves.paid}) over (partition by ${moves.paymentId} order by ${moves.period})`;
  const [now, before] = [sql`greatest(0, ${worth})`, sql`greatest(0, ${worth} - ${moves.paid})`];
  const vatIn = (total: SQL) => sql`(${total} - round(${total} * 100.0 / ${100 + standardVatPercent}))`;
  const steps = db
    .select({
      period: moves.period,
      isTaxed: moves.isTaxed,
      total: sql`case when ${moves.isTaxed} then ${now} - ${before} else ${moves.paid} end`.as("total"),
      vat: sql`${vatIn(now)} - ${vatIn(before)}`.as("vat"),
    })
    .from(moves)
    .as("steps");
  return db
    .select({
      year: sql`extract(year from ${steps.period})`.mapWith(Number),
      quarter: sql`extract(quarter from ${steps.period})`.mapWith(Number),
      isTaxed: sql<boolean>`${steps.isTaxed}`,
      total: sql`sum(${steps.total})`.mapWith(Number),
      vat: sql`sum(${steps.vat})`.mapWith(Number),
    })
    .from(steps)
    .groupBy(sql`1, 2, 3`);
}
