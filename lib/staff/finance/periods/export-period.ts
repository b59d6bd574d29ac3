import { and, eq, lt, lte, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { requireStaff } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { periodInput } from "@/lib/core/book-periods";
import { instantOf } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import { languageInput, optional, parseInput } from "@/lib/core/input";
import type { Language } from "@/lib/core/language";
import { documentFile } from "@/lib/invoices/files/document-file";
import { signed } from "@/lib/invoices/issue-document";
import { type DocumentRow, documents } from "@/lib/invoices/tables";
import { ledgerEntries, ledgerLines } from "@/lib/payments/tables";
import type { Database } from "@/lib/platform/database";
import { type Dialect, writeTable } from "@/lib/platform/spreadsheet/write-table";
import { translator } from "@/lib/platform/translator";
import { writeZip, type ZipEntry } from "@/lib/platform/write-zip";
import { recordAudit } from "../../audit-log";
import type { StaffContext, StaffInput } from "../../context";
import {
  commissionDocumentsIn,
  eachDocument,
  eachLine,
  ledgerColumns,
  type Snapshot,
  takeSnapshot,
  withCountry,
} from "./read-books";
import { gridNames, sumGrids } from "./vat-figures";

const exportInput = z.object({
  from: periodInput,
  to: optional(periodInput),
  dialect: optional(z.enum(["plain", "belgian"])),
  language: optional(languageInput),
});

export function parsePeriodExport(input: object) {
  const { from: first, to: last = first, ...rest } = parseInput(exportInput, input);
  if (last.to < first.from) throw new AppError("invalid_input", "period_order", { field: "to" });
  return { from: first.from, to: last.to, ...rest };
}

/** All that an accountant needs of a period, as one ZIP file that is written while it is read. */
export async function exportPeriod(
  context: StaffContext,
  input: StaffInput<"from" | "to" | "dialect" | "language">,
): Promise<{ filename: string; isClosed: boolean; content: AsyncGenerator<Buffer> }> {
  requireStaff(input.actor, "finance");
  const { from, to, dialect, language = "en" } = parsePeriodExport(input);
  await recordAudit(context, input.actor, {
    action: "export_period",
    area: "finance",
    subjects: [`${from}/${to}`],
  });
  const snapshot = await takeSnapshot(context.db, { from, to });
  return {
    filename: `oprit-books-${from}-${to}.zip`,
    isClosed: snapshot.isClosed,
    content: writeZip(eachFile(context.db, snapshot, language, dialect), to),
  };
}

async function* eachFile(
  db: Database,
  snapshot: Snapshot,
  language: Language,
  dialect?: Dialect,
): AsyncGenerator<ZipEntry> {
  const commission = and(commissionDocumentsIn(snapshot), lte(documents.position, snapshot.lastDocument));
  const { grids } = await sumGrids(db, commission);
  const vat = gridNames.map((grid) => ({ grid: `[${grid}]`, amount: { cents: grids[grid] } }));
  const tables = {
    journal: writeTable([...ledgerColumns, "issuer", "document"], eachLine(db, snapshot), dialect),
    balances: writeTable(
      ["account", "opening", "debit", "credit", "closing"],
      eachBalance(db, snapshot),
      dialect,
    ),
    vat: writeTable(["grid", "amount"], vat, dialect),
    clients: writeTable(["vat_number", "name", "base", "vat"], eachClient(db, commission), dialect),
    documents: writeTable(registerColumns, eachInRegister(db, snapshot), dialect),
  };
  yield { path: "README.txt", content: Buffer.from(explain(snapshot, language)) };
  for (const [name, content] of Object.entries(tables)) yield { path: `${name}.csv`, content };
  for await (const document of eachDocument(db, snapshot)) {
    yield { path: `${pathOf(document)}.pdf`, content: (await documentFile(document, "pdf")).content };
    yield { path: `${pathOf(document)}.xml`, content: (await documentFile(document, "ubl")).content };
  }
}

/** It names no moment of export, so that a closed period gives the same file again. */
function explain({ from, to, isClosed }: Snapshot, language: Language): string {
  const t = translator(language);
  const day = (day: string) => formatDay(day, language, { day: "numeric", month: "long", year: "numeric" });
  const paragraphs = [
    t("periodExport.title", { from: day(from), to: day(to) }),
    t(isClosed ? "periodExport.closed" : "periodExport.open"),
    t("periodExport.contents"),
    t("periodExport.accounts"),
  ];
  return `${paragraphs.join("\n\n")}\n`;
}

const booksOf = ({ month }: DocumentRow) => (month ? "operator" : "owners");
const pathOf = (document: DocumentRow) => `${booksOf(document)}/${document.issuer}/${document.number}`;

/** A debit balance is positive. */
async function* eachBalance(db: Database, { from, to, lastEntry }: Snapshot) {
  const { account, amount } = ledgerLines;
  const isBefore = lt(ledgerEntries.at, instantOf(from, "00:00"));
  const total = (which: SQL) => sql`coalesce(sum(${amount}) filter (where ${which}), 0)`.mapWith(Number);
  const rows = await db
    .select({
      account,
      opening: total(isBefore),
      debit: total(sql`not ${isBefore} and ${amount} > 0`),
      credit: total(sql`not ${isBefore} and ${amount} < 0`),
    })
    .from(ledgerLines)
    .innerJoin(ledgerEntries, eq(ledgerEntries.id, ledgerLines.entryId))
    .where(and(lt(ledgerEntries.at, instantOf(to, "24:00")), lte(ledgerEntries.id, lastEntry)))
    .groupBy(account)
    .orderBy(account);
  for (const { account, opening, debit, credit } of rows)
    yield {
      account,
      opening: { cents: opening },
      debit: { cents: debit },
      credit: { cents: 0 - credit },
      closing: { cents: opening + debit + credit },
    };
}

/** The commission of each Belgian business, less its credit notes: what the yearly client listing asks. */
async function* eachClient(db: Database, commission: SQL | undefined) {
  const { content, kind, total, vat, position } = documents;
  const number = sql<string>`${content}->'buyer'->>'number'`;
  const net = (amount: SQL) =>
    sql`sum(case ${kind} when 'invoice' then ${amount} else -(${amount}) end)`.mapWith(Number);
  const rows = await db
    .select({
      number,
      name: sql<string>`(array_agg(${content}->'buyer'->>'name' order by ${position} desc))[1]`,
      base: net(sql`${total} - ${vat}`),
      vat: net(sql`${vat}`),
    })
    .from(documents)
    .where(and(commission, sql`${number} is not null and ${content}->'buyer'->>'country' = 'BE'`))
    .groupBy(number)
    .orderBy(number);
  for (const { number, name, base, vat } of rows)
    yield { vat_number: withCountry(number), name, base: { cents: base }, vat: { cents: vat } };
}

const registerColumns = [
  "books",
  "issuer",
  "number",
  "kind",
  "issued_on",
  "paid_on",
  "seller",
  "seller_status",
  "buyer",
  "buyer_number",
  "buyer_country",
  "reference",
  "corrects",
  "base",
  "vat",
  "total",
  "owner_id",
  "file",
] as const;

/** A credit note's amounts are below zero, so that a column adds up. */
async function* eachInRegister(db: Database, snapshot: Snapshot) {
  for await (const document of eachDocument(db, snapshot)) {
    const { issuer, number, kind, total, vat } = document;
    const { seller, buyer, reference, paidOn, corrects } = document.content;
    yield {
      books: booksOf(document),
      issuer: withCountry(issuer),
      number,
      kind,
      issued_on: document.issuedOn,
      paid_on: paidOn,
      seller: seller.name,
      seller_status: seller.status,
      buyer: buyer.name,
      buyer_number: buyer.number ? withCountry(buyer.number, buyer.country) : null,
      buyer_country: buyer.country,
      reference,
      corrects: corrects?.number ?? null,
      base: { cents: signed(document, total - vat) },
      vat: { cents: signed(document, vat) },
      total: { cents: signed(document, total) },
      owner_id: document.ownerId,
      file: `${pathOf(document)}.pdf`,
    };
  }
}
