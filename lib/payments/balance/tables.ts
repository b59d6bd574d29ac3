import { bigint, boolean, integer, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { instant } from "@/lib/platform/columns";

/** Each of Stripe's balance transactions that has been read. */
export const stripeTransactions = pgTable("stripe_transactions", {
  id: text().primaryKey(),
  type: text().notNull(),
  amount: integer().notNull(),
  fee: integer().notNull(),
  paymentId: uuid(),
  /** Its payment was still waiting for the payer's bank when it was read. */
  awaitedBank: boolean().notNull(),
  createdAt: instant().notNull(),
  readAt: instant().notNull(),
});

/** A walk back through Stripe's list, from `startedAt` to `since`, that has come as far as `after`. */
export interface Reading {
  startedAt: string;
  since: string;
  after?: string;
}

/** One row, from the first sweep on. */
export const stripeBalance = pgTable("stripe_balance", {
  id: boolean().primaryKey().default(true),
  /** When the last finished reading began. */
  readUntil: instant(),
  /** One that is running, or was cut off. */
  reading: jsonb().$type<Reading>(),
  comparedAt: instant(),
  agreedAt: instant(),
  /** Stripe's balance and the ledger's at the last comparison. */
  theirs: bigint({ mode: "number" }).notNull().default(0),
  ours: bigint({ mode: "number" }).notNull().default(0),
  /** The part of Stripe's balance for which it had listed no transaction. */
  unlisted: bigint({ mode: "number" }).notNull().default(0),
  /** Whether the whole history has been searched for that amount. */
  wasSearched: boolean().notNull().default(false),
});

export type StripeBalanceRow = typeof stripeBalance.$inferSelect;
