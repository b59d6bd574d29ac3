import { type SQL, sql } from "drizzle-orm";
import { timeZone } from "@/lib/core/brussels-time";
import type { Database } from "@/lib/platform/database";
import { ledgerEntries, ledgerLines } from "../tables";
import { type Owners, ownedBy } from "./summary";
import { ledgerSums, unsummed } from "./tables";

/** Selects the ledger lines that carry VAT. What was charged before invoices existed has none, and nor has its refund. */
export const isTaxedCommission: SQL = sql`${ledgerLines.account} = 'commission' and exists (
  select from ledger_entries charge where charge.payment_id = ${ledgerEntries.paymentId} and charge.kind = 'charge')`;

const columns = sql.raw("owner_id, period, kind, account, is_taxed, amount");

/** A line never changes, so it is added once. The rest is worked out per line, where the planner might read all entries. */
const lines = (ids: SQL) => sql`
  select ${ledgerLines.ownerId}, entry.period, entry.kind, ${ledgerLines.account}, entry.is_taxed, ${ledgerLines.amount}
  from ${ledgerLines}, lateral (
    select date_trunc('month', ${ledgerEntries.at} at time zone ${timeZone})::date as period, ${ledgerEntries.kind},
      ${isTaxedCommission} as is_taxed
    from ${ledgerEntries} where ${ledgerEntries.id} = ${ledgerLines.entryId} limit 1) as entry
  where ${ledgerLines.id} = any(${ids})`;

/** The ledger by owner, month, kind and account, as rows to add up. Select from it as from `ledgerSums`. */
export function currentLedgerSums(owners?: Owners): SQL {
  const newIds = sql`array(select line_id from ${unsummed} where ${ownedBy(owners)} and line_id is not null)`;
  return sql`(
    select * from (select ${columns} from ${ledgerSums} union all ${lines(newIds)}) as each where ${ownedBy(owners)}
  ) as ${ledgerSums}`;
}

export async function addLines(tx: Database, lineIds: number[]): Promise<void> {
  await tx.execute(sql`
    insert into ${ledgerSums} (${columns})
    select owner_id, period, kind, account, is_taxed, sum(amount)
    from (${lines(sql`array(select unnest(${sql.param(lineIds)}::bigint[]))`)}) as added group by 1, 2, 3, 4, 5
    on conflict (coalesce(owner_id, ''), period, kind, account, is_taxed)
    do update set amount = ${ledgerSums.amount} + excluded.amount`);
}
