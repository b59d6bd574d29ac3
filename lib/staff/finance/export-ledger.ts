import { and, eq, gt, gte, lt, type SQL } from "drizzle-orm";
import { requireStaff } from "@/lib/bookings/staff";
import { bookings } from "@/lib/bookings/tables";
import { instantOf, wallClock } from "@/lib/core/brussels-time";
import { ledgerEntries, ledgerLines } from "@/lib/payments/tables";
import type { Database } from "@/lib/platform/database";
import { writeTable } from "@/lib/platform/spreadsheet/write-table";
import { recordAudit } from "../audit/record-audit";
import type { StaffContext, StaffInput } from "../context";
import { type CsvFile, parseLedgerInput } from "./export-input";

const columns = [
  "entry",
  "date",
  "time",
  "kind",
  "account",
  "debit",
  "credit",
  "booking",
  "owner_id",
] as const;

/** Every ledger line of a period, both days included. */
export async function exportLedger(
  context: StaffContext,
  input: StaffInput<"from" | "to" | "dialect">,
): Promise<CsvFile> {
  requireStaff(input.actor, "finance");
  const { from, to, dialect } = parseLedgerInput(input);
  await recordAudit(context, input.actor, {
    action: "export_ledger",
    area: "finance",
    subjects: [`${from}/${to}`],
  });
  const period = and(
    gte(ledgerEntries.at, instantOf(from, "00:00")),
    lt(ledgerEntries.at, instantOf(to, "24:00")),
  );
  return {
    filename: `oprit-ledger-${from}-${to}.csv`,
    lines: writeTable(columns, eachLine(context.db, period), dialect),
  };
}

async function* eachLine(db: Database, period: SQL | undefined) {
  for (let after: number | undefined = 0; after !== undefined; ) {
    const batch = await readBatch(db, and(period, gt(ledgerLines.id, after)));
    for (const { line, kind, at, booking } of batch) {
      const { day, time } = wallClock(at);
      yield {
        entry: line.entryId,
        date: day,
        time,
        kind,
        account: line.account,
        debit: line.amount > 0 ? { cents: line.amount } : null,
        credit: line.amount < 0 ? { cents: -line.amount } : null,
        booking,
        owner_id: line.ownerId,
      };
    }
    after = batch.at(-1)?.line.id;
  }
}

function readBatch(db: Database, which: SQL | undefined) {
  return db
    .select({
      line: ledgerLines,
      kind: ledgerEntries.kind,
      at: ledgerEntries.at,
      booking: bookings.reference,
    })
    .from(ledgerLines)
    .innerJoin(ledgerEntries, eq(ledgerEntries.id, ledgerLines.entryId))
    .leftJoin(bookings, eq(bookings.id, ledgerLines.bookingId))
    .where(which)
    .orderBy(ledgerLines.id)
    .limit(2000);
}
