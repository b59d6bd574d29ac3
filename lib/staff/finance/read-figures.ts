import { sql } from "drizzle-orm";
import { requireStaff } from "@/lib/core/actor";
import { today } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import { findComparison } from "@/lib/payments/balance/sweep-balance";
import { readBalances } from "@/lib/payments/ledger";
import { currentLedgerSums } from "@/lib/payments/summaries/ledger-sums";
import { sumOf } from "@/lib/payments/summaries/summary";
import { ledgerSums } from "@/lib/payments/summaries/tables";
import type { Account, EntryKind } from "@/lib/payments/tables";
import type { Database } from "@/lib/platform/database";
import type { StaffContext, StaffInput } from "../context";
import { type Margin, monthOfSum, readCommissionVat } from "./margin";

export interface MonthFigures extends Margin {
  /** `YYYY-MM` in Brussels. An amount counts in the month in which it was booked. */
  month: string;
  charged: Cents;
  /** Promised back to drivers, or taken back by their banks. */
  refunded: Cents;
  /** Charged less refunded, which is the owners' share plus the commission less goodwill. */
  revenue: Cents;
  ownersShare: Cents;
  paidOut: Cents;
  /** At the month's end. */
  owedToOwners: Cents;
  owedToDrivers: Cents;
}

/** The last comparison with Stripe's balance. */
export interface BalanceComparison {
  comparedAt: Date;
  agreedAt: Date | null;
  theirs: Cents;
  ours: Cents;
  /** Theirs less ours. */
  difference: Cents;
  /** The part of it for which Stripe has listed no transaction. The rest has reached one side before the other. */
  unlisted: Cents;
}

export interface Figures {
  stripe: BalanceComparison | null;
  balances: Record<Account, Cents>;
  /** The last twelve, ending with this one. */
  months: MonthFigures[];
}

/** Revenue, margin and money owed, all from the ledger. */
export async function readFigures({ db, clock }: StaffContext, { actor }: StaffInput): Promise<Figures> {
  requireStaff(actor, "finance");
  const rows = await db
    .select({
      month: monthOfSum,
      kind: sql<EntryKind>`${ledgerSums.kind}`,
      account: sql<Account>`${ledgerSums.account}`,
      debit: sumOf(ledgerSums.amount),
    })
    .from(currentLedgerSums())
    .groupBy(ledgerSums.period, ledgerSums.kind, ledgerSums.account);

  const shown = lastMonths(today(clock.now()), 12);
  const vatByMonth = await readCommissionVat(db, `${shown[0]}-01`);
  const months = shown.map((month) => {
    const moved = (account: Account, kind?: EntryKind) =>
      rows
        .filter((row) => row.month === month && row.account === account && (!kind || row.kind === kind))
        .reduce((total, { debit }) => total + debit, 0);
    const owed = (account: Account) =>
      rows
        .filter((row) => row.month <= month && row.account === account)
        .reduce((total, { debit }) => total - debit, 0);
    const charged = moved("stripe", "charge");
    const paidOut = moved("owed_to_owners", "transfer");
    const ownersShare = paidOut - moved("owed_to_owners");
    const commission = 0 - moved("commission");
    const goodwill = moved("goodwill");
    const revenue = ownersShare + commission - goodwill;
    const vat = vatByMonth.get(month) ?? 0;
    const fees = moved("stripe_fees");
    return {
      month,
      charged,
      refunded: charged - revenue,
      revenue,
      ownersShare,
      commission,
      goodwill,
      vat,
      fees,
      margin: commission - vat - goodwill - fees,
      paidOut,
      owedToOwners: owed("owed_to_owners"),
      owedToDrivers: owed("owed_to_guests"),
    };
  });
  return { balances: await readBalances(db), stripe: await readComparison(db), months };
}

async function readComparison(db: Database): Promise<BalanceComparison | null> {
  const last = await findComparison(db);
  if (!last?.comparedAt) return null;
  const { comparedAt, agreedAt, theirs, ours, unlisted } = last;
  return { comparedAt, agreedAt, theirs, ours, difference: theirs - ours, unlisted };
}

function lastMonths(day: string, count: number): string[] {
  const [year, month] = [Number(day.slice(0, 4)), Number(day.slice(5, 7))];
  return Array.from({ length: count }, (_, index) =>
    new Date(Date.UTC(year, month - count + index)).toISOString().slice(0, 7),
  );
}
