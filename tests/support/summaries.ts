import { getTableColumns, getTableName, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import { currentLedgerSums, isTaxedCommission } from "@/lib/payments/summaries/ledger-sums";
import { counted, currentParts, currentSums } from "@/lib/payments/summaries/summary";
import { summaries } from "@/lib/staff/finance/sum-changes";

/** Each row in which a summary differs from its plain query over all bookings. */
export async function summaryFaults({ db, clock }) {
  const now = clock.now();
  const faults = [];
  async function compare(name, stored, plain) {
    const { rows } = await db.execute(sql`
      with stored as (${stored}), plain as (${plain})
      select 'only stored' as side, * from (table stored except all table plain) as one
      union all select 'not stored', * from (table plain except all table stored) as other`);
    faults.push(...rows.map((row) => `${name}: ${JSON.stringify(row)}`));
  }
  for (const summary of summaries) {
    const name = getTableName(summary.table);
    const plain = counted(db, summary, sql`array(select id from bookings)`);
    await compare(name, sql`select * from ${currentParts(db, summary, undefined)}`, plain);
    if (!summary.figures) continue;
    const columns = Object.entries(getTableColumns(summary.table)).filter(([key]) => key !== "bookingId");
    const isFigure = ([key, column]) => key === "parts" || summary.figures.includes(column);
    const named = ([key]) => (key === "countsAt" ? `counts_at <= '${now.toISOString()}'` : toSnakeCase(key));
    const keys = sql.raw(columns.flatMap((each) => (isFigure(each) ? [] : named(each))).join());
    const sums = sql.raw(columns.flatMap((each) => (isFigure(each) ? `sum(${named(each)})` : [])).join());
    const added = (rows) => sql`select ${keys}, ${sums} from ${rows} group by ${keys} having sum(parts) <> 0`;
    await compare(name, added(currentSums(db, summary, undefined, now)), added(sql`(${plain}) as plain`));
  }
  await compare(
    "ledger_sums",
    sql`select owner_id, period, kind, account, is_taxed, sum(amount) from ${currentLedgerSums()} group by 1, 2, 3, 4, 5`,
    sql`select owner_id, to_char(at at time zone 'Europe/Brussels', 'YYYY-MM-01')::date, kind, account,
        ${isTaxedCommission}, sum(amount)
      from ledger_lines join ledger_entries on ledger_entries.id = entry_id group by 1, 2, 3, 4, 5`,
  );
  return faults;
}
