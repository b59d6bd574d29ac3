import { sql } from "drizzle-orm";
import { vatSummary } from "@/lib/owners/tax/turnover";
import { addLines } from "@/lib/payments/summaries/ledger-sums";
import { recount } from "@/lib/payments/summaries/summary";
import { unsummed } from "@/lib/payments/summaries/tables";
import { earningSummary } from "@/lib/payouts/earnings/booking-figures";
import { quarterSummary } from "@/lib/payouts/earnings/yearly-statement";
import { shareSummary } from "@/lib/payouts/read-position";
import { type Database, takeTurn } from "@/lib/platform/database";
import { lossSummary } from "./margin";

export const summaries = [shareSummary, earningSummary, quarterSummary, vatSummary, lossSummary];

const changesAtOnce = 5000;

/** Brings what has changed into the summaries. No figure depends on when it runs, only the time to read one. */
export async function sumChanges({ db }: { db: Database }): Promise<void> {
  while ((await db.transaction(sumOldest)) >= changesAtOnce);
}

/** A change that commits meanwhile keeps its own note, so readers go on counting that booking afresh. */
async function sumOldest(tx: Database): Promise<number> {
  await takeTurn(tx, "summaries", "all");
  const oldest = (column: string) =>
    sql`array(select ${sql.identifier(column)} from ${unsummed} order by id limit ${changesAtOnce})`;
  const notes = await tx
    .delete(unsummed)
    .where(sql`${unsummed.id} in (
      select unnest(${oldest("id")}) union select id from ${unsummed} where booking_id = any(${oldest("booking_id")}))`)
    .returning();
  if (notes.length === 0) return 0;
  await addLines(
    tx,
    notes.flatMap(({ lineId }) => lineId ?? []),
  );
  const bookingIds = [...new Set(notes.flatMap(({ bookingId }) => bookingId ?? []))];
  for (const summary of summaries) await recount(tx, summary, bookingIds);
  return notes.length;
}
