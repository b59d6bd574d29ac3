import { bigint, integer, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { instant } from "@/lib/platform/columns";

export type Account =
  /** The platform's balance at Stripe, before Stripe's fees. */
  | "stripe"
  | "owed_to_owners"
  /** Refunds that were promised and have not arrived. */
  | "owed_to_guests"
  | "commission"
  /** Refunds that the platform bears alone. */
  | "goodwill"
  /** What a bank holds back while a dispute is open. */
  | "disputed";

export type EntryKind =
  | "charge"
  | "refund_owed"
  | "refund_paid"
  | "refund_returned"
  | "goodwill_recovered"
  | "dispute_opened"
  | "dispute_won"
  | "dispute_lost"
  | "dispute_overturned"
  | "transfer";

export const ledgerEntries = pgTable("ledger_entries", {
  id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
  key: text().notNull(),
  kind: text().$type<EntryKind>().notNull(),
  at: instant().notNull(),
});

export const ledgerLines = pgTable("ledger_lines", {
  id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
  entryId: bigint({ mode: "number" }).notNull(),
  account: text().$type<Account>().notNull(),
  /** A debit is positive, a credit negative. */
  amount: integer().notNull(),
  bookingId: uuid(),
  ownerId: text(),
});
