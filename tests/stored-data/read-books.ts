import { text } from "node:stream/consumers";
import { isNotNull } from "drizzle-orm";
import { getReceipt } from "@/lib/bookings/pass/get-receipt";
import { bookings } from "@/lib/bookings/tables";
import { exportStatement } from "@/lib/payouts/earnings/yearly-statement";
import { exportLedger, exportOwnerTotals } from "@/lib/staff/finance/export-books";

const actor = { kind: "operator" };
const rowsOf = (csv) => csv.trim().split(/\r?\n/);

/** Every receipt, the ledger, and the owners' statements and totals for the years around the clock. */
export async function readBooks(context) {
  const sold = await context.db
    .select()
    .from(bookings)
    .where(isNotNull(bookings.confirmedAt))
    .orderBy(bookings.reference);
  const books = { receipts: {}, statements: {}, ownerTotals: {} };
  for (const { reference, pass } of sold) books.receipts[reference] = await getReceipt(context, { pass });

  const thisYear = context.clock.now().getUTCFullYear();
  for (const year of [thisYear - 1, thisYear, thisYear + 1]) {
    for (const userId of new Set(sold.map(({ ownerId }) => ownerId))) {
      const owner = { kind: "user", userId, roles: [] };
      const { content } = await exportStatement(context, { actor: owner, year, language: "en" });
      books.statements[`${userId} ${year}`] = rowsOf(content).slice(1);
    }
    const { lines } = await exportOwnerTotals(context, { actor, year });
    books.ownerTotals[year] = rowsOf(await text(lines)).slice(1);
  }
  const { lines } = await exportLedger(context, { actor, from: "2000-01-01", to: "2099-12-31" });
  return JSON.parse(JSON.stringify({ ...books, ledger: rowsOf(await text(lines)) }));
}
