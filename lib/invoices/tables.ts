import { bigint, date, integer, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import type { Day } from "@/lib/core/brussels-time";
import type { Address, Seller } from "@/lib/core/company";
import type { Language } from "@/lib/core/language";
import type { Cents } from "@/lib/core/money";

export const documentKinds = ["invoice", "credit_note"] as const;
export type DocumentKind = (typeof documentKinds)[number];

/** A private owner has no number, and one who has not given her details no address. */
export interface Buyer extends Partial<Address> {
  name: string;
  number?: string;
  country: string;
}

export interface DocumentLine {
  name: string;
  /** Its days, or its cause. */
  detail?: string;
  quantity: number;
  /** For all of the quantity, with its VAT. Below zero for what is taken off. */
  amount: Cents;
  vat: Cents;
}

/** All that a document says, in the words in which it was issued. */
export interface DocumentContent {
  seller: Seller;
  buyer: Buyer;
  /** The reader's. */
  language: Language;
  /** That of the seller's region, for the wording that the law prescribes. */
  legalLanguage: Language;
  /** What was supplied, in one line. */
  about: string;
  /** By which the buyer knows it: the booking's reference, or the month. */
  reference: string;
  period: { from: Day; to: Day };
  /** When the money came or went, which is when the VAT fell due. */
  paidOn: Day;
  /** The invoice that a credit note corrects. */
  corrects?: { number: string; issuedOn: Day };
  lines: DocumentLine[];
  /** Why no VAT is charged, as the law words it. */
  exemption?: string;
  /** On a credit note with VAT, the sentence without which the seller cannot claim that VAT back. */
  vatReturn?: string;
  /** How it was settled, and who wrote it. */
  notes: string[];
}

/** An invoice or a credit note. The database refuses to change one, or to delete it within ten years. */
export const documents = pgTable("documents", {
  id: uuid().primaryKey().defaultRandom(),
  /** The seller's enterprise number. It has one series a year, for both kinds. */
  issuer: text().notNull(),
  year: integer().notNull(),
  sequence: integer().notNull(),
  number: text().notNull(),
  kind: text().$type<DocumentKind>().notNull(),
  /** The seller of the parking, or the buyer of the commission. */
  ownerId: text().notNull(),
  /** These two are set for parking. */
  bookingId: uuid(),
  paymentId: uuid(),
  /** The ledger entry that caused it. A correction of the buyer has none. */
  entryId: bigint({ mode: "number" }),
  /** Set for commission: the month's first day. */
  month: date().$type<Day>(),
  /** Among all documents, for sorting and paging. */
  position: bigint({ mode: "number" }).notNull().generatedAlwaysAsIdentity(),
  issuedOn: date().$type<Day>().notNull(),
  /** Above zero, also for a credit note. */
  total: integer().notNull(),
  vat: integer().notNull(),
  content: jsonb().$type<DocumentContent>().notNull(),
});

export type DocumentRow = typeof documents.$inferSelect;

/** The months for which every owner has her invoice for the commission, each by its first day. */
export const invoicedMonths = pgTable("invoiced_months", { month: date().$type<Day>().primaryKey() });
