import { and, eq, ne, sum } from "drizzle-orm";
import type { Cents } from "@/lib/core/money";
import type { Database } from "@/lib/platform/database";
import { type Account, ledgerEntries, ledgerLines } from "./tables";

const creditAccounts: Account[] = ["owed_to_owners", "owed_to_guests", "commission"];

interface Scope {
  bookingId?: string;
  ownerId?: string;
  /** `owed_to_owners` is then what was earned, whether or not it has been paid out. */
  beforeTransfers?: boolean;
}

/** Each account as one would say it: money held, owed, earned or spent is positive. */
export async function readBalances(
  db: Database,
  { bookingId, ownerId, beforeTransfers }: Scope = {},
): Promise<Record<Account, Cents>> {
  const rows = await db
    .select({ account: ledgerLines.account, debit: sum(ledgerLines.amount).mapWith(Number) })
    .from(ledgerLines)
    .innerJoin(ledgerEntries, eq(ledgerEntries.id, ledgerLines.entryId))
    .where(
      and(
        bookingId === undefined ? undefined : eq(ledgerLines.bookingId, bookingId),
        ownerId === undefined ? undefined : eq(ledgerLines.ownerId, ownerId),
        beforeTransfers ? ne(ledgerEntries.kind, "transfer") : undefined,
      ),
    )
    .groupBy(ledgerLines.account);
  const balances = {
    stripe: 0,
    owed_to_owners: 0,
    owed_to_guests: 0,
    commission: 0,
    goodwill: 0,
    disputed: 0,
  };
  for (const { account, debit } of rows)
    balances[account] += creditAccounts.includes(account) ? -debit : debit;
  return balances;
}
