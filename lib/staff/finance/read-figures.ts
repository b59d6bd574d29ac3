import { eq, sql, sum } from "drizzle-orm";
import { requireStaff } from "@/lib/core/actor";
import { timeZone, today } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import { readBalances } from "@/lib/payments/ledger";
import { type Account, type EntryKind, ledgerEntries, ledgerLines } from "@/lib/payments/tables";
import type { StaffContext, StaffInput } from "../context";

export interface MonthFigures {
  /** `YYYY-MM` in Brussels. An amount counts in the month in which it was booked. */
  month: string;
  charged: Cents;
  /** Promised back to drivers, or taken back by their banks. */
  refunded: Cents;
  /** Charged less refunded, which is the owners' share plus the commission less goodwill. */
  revenue: Cents;
  ownersShare: Cents;
  commission: Cents;
  goodwill: Cents;
  paidOut: Cents;
  /** At the month's end. */
  owedToOwners: Cents;
  owedToDrivers: Cents;
}

export interface Figures {
  balances: Record<Account, Cents>;
  /** The last twelve, ending with this one. */
  months: MonthFigures[];
}

/** Revenue, commission and money owed, all from the ledger. */
export async function readFigures({ db, clock }: StaffContext, { actor }: StaffInput): Promise<Figures> {
  requireStaff(actor, "finance");
  const rows = await db
    .select({
      month: sql<string>`to_char(${ledgerEntries.at} at time zone ${timeZone}, 'YYYY-MM')`,
      kind: ledgerEntries.kind,
      account: ledgerLines.account,
      debit: sum(ledgerLines.amount).mapWith(Number),
    })
    .from(ledgerLines)
    .innerJoin(ledgerEntries, eq(ledgerEntries.id, ledgerLines.entryId))
    .groupBy(sql`1, 2, 3`);

  const months = lastMonths(today(clock.now()), 12).map((month) => {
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
    return {
      month,
      charged,
      refunded: charged - revenue,
      revenue,
      ownersShare,
      commission,
      goodwill,
      paidOut,
      owedToOwners: owed("owed_to_owners"),
      owedToDrivers: owed("owed_to_guests"),
    };
  });
  return { balances: await readBalances(db), months };
}

function lastMonths(day: string, count: number): string[] {
  const [year, month] = [Number(day.slice(0, 4)), Number(day.slice(5, 7))];
  return Array.from({ length: count }, (_, index) =>
    new Date(Date.UTC(year, month - count + index)).toISOString().slice(0, 7),
  );
}
