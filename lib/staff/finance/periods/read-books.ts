import { and, between, eq, gte, isNotNull, isNull, lt, lte, max, min, or, type SQL, sql } from "drizzle-orm";
import { bookings } from "@/lib/bookings/tables";
import type { Days } from "@/lib/core/book-periods";
import { addDays, type Day, instantOf, wallClock } from "@/lib/core/brussels-time";
import { type DocumentRow, documents } from "@/lib/invoices/tables";
import { closedPeriods, ledgerEntries, ledgerLines } from "@/lib/payments/tables";
import { type Database, takeTurn } from "@/lib/platform/database";

/** Waits for whoever is adding an entry or a document, and keeps others waiting until the transaction ends. */
export const lockBooks = (tx: Database) => takeTurn(tx, "books", "all");

/** The last day that is closed. So is every day before it. */
export async function findLastClosedDay(db: Database): Promise<Day | undefined> {
  const [closed] = await db.select({ day: max(closedPeriods.lastDay) }).from(closedPeriods);
  return closed?.day ?? undefined;
}

/** A period as it stood at one moment. */
export interface Snapshot extends Days {
  lastEntry: number;
  lastDocument: number;
  isClosed: boolean;
}

/**
 * Entries and documents are only ever added, so their last numbers fix what a slow reader sees, and she needs no
 * transaction. The lock ensures that no lower number is still to be committed.
 */
export function takeSnapshot(db: Database, { from, to }: Days): Promise<Snapshot> {
  return db.transaction(async (tx) => {
    await lockBooks(tx);
    const [entry] = await tx.select({ last: max(ledgerEntries.id) }).from(ledgerEntries);
    const [document] = await tx.select({ last: max(documents.position) }).from(documents);
    const isClosed = to <= ((await findLastClosedDay(tx)) ?? "");
    return { from, to, isClosed, lastEntry: entry?.last ?? 0, lastDocument: document?.last ?? 0 };
  });
}

export const entriesIn = ({ from, to }: Days) =>
  and(gte(ledgerEntries.at, instantOf(from, "00:00")), lt(ledgerEntries.at, instantOf(to, "24:00")));

/** Like its VAT in the ledger, a document for commission counts on its month's last day, though it is issued later. */
export const commissionDocumentsIn = ({ from, to }: Days) =>
  and(
    isNotNull(documents.month),
    gte(documents.month, `${from.slice(0, 7)}-01`),
    sql`${documents.month} < date_trunc('month', ${addDays(to, 1)}::timestamp)`,
  );

export const documentsIn = (snapshot: Snapshot) =>
  and(
    lte(documents.position, snapshot.lastDocument),
    or(
      commissionDocumentsIn(snapshot),
      and(isNull(documents.month), between(documents.issuedOn, snapshot.from, snapshot.to)),
    ),
  );

export async function* eachDocument(db: Database, snapshot: Snapshot): AsyncGenerator<DocumentRow> {
  const { position } = documents;
  const [range] = await db
    .select({ first: min(position), last: max(position) })
    .from(documents)
    .where(documentsIn(snapshot));
  for (const [first, last] of windows(range, 200))
    yield* await db
      .select()
      .from(documents)
      .where(and(between(position, first, last), documentsIn(snapshot)))
      .orderBy(position);
}

/** "BE0123456749", since a spreadsheet drops the zero of bare digits. A foreign number stays as it is. */
export const withCountry = (number: string, country = "BE") => (country === "BE" ? `BE${number}` : number);

export const ledgerColumns = [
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

/** Each line of the ledger as a row of a table, entry by entry. */
export async function* eachLine(db: Database, snapshot: Snapshot) {
  const { id, kind, at } = ledgerEntries;
  const period = and(entriesIn(snapshot), lte(id, snapshot.lastEntry));
  const [range] = await db
    .select({ first: min(id), last: max(id) })
    .from(ledgerEntries)
    .where(period);
  for (const [first, last] of windows(range, 500)) {
    const batch = await db
      .select({
        line: ledgerLines,
        kind,
        at,
        // Looked up row by row, because a join may read the whole table for each window.
        booking: sql<string | null>`(select reference from ${bookings} where id = ${ledgerLines.bookingId})`,
        document: documentOfEntry(snapshot),
      })
      .from(ledgerLines)
      .innerJoin(ledgerEntries, eq(id, ledgerLines.entryId))
      .where(and(period, between(id, first, last), between(ledgerLines.entryId, first, last)))
      .orderBy(id, ledgerLines.id);
    for (const { line, kind, at, booking, document } of batch) {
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
        issuer: document ? withCountry(document[0]) : null,
        document: document?.[1] ?? null,
      };
    }
  }
}

/** Not one that a driver asked for after the period, which would change the journal of a closed one. */
function documentOfEntry({ to, lastDocument }: Snapshot): SQL<[issuer: string, number: string] | null> {
  const { id, kind, key } = ledgerEntries;
  return sql`case when ${kind} = 'commission_invoiced'
    then (select array[issuer, number] from ${documents} where id = split_part(${key}, ':', 2)::uuid)
    else (select array[issuer, number] from ${documents}
          where entry_id = ${id} and issued_on <= ${to} and position <= ${lastDocument}) end`;
}

/** Fixed ranges of numbers, so that each query costs the same however long the table is. */
function* windows(range: { first: number | null; last: number | null } | undefined, size: number) {
  for (let first = range?.first ?? 1; first <= (range?.last ?? 0); first += size)
    yield [first, first + size - 1] as const;
}
