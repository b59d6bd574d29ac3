import { bigint, boolean, date, integer, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import type { Day } from "@/lib/core/brussels-time";
import type { Stay } from "@/lib/core/stay";
import { instant } from "@/lib/platform/columns";
import type { Account, EntryKind } from "../tables";

const cents = () => bigint({ mode: "number" }).notNull();

/** A new ledger line, or a booking that has changed. Triggers add these, and the sweep takes them away. */
export const unsummed = pgTable("unsummed", {
  id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
  ownerId: text(),
  bookingId: uuid(),
  lineId: bigint({ mode: "number" }),
});

export const ledgerSums = pgTable("ledger_sums", {
  ownerId: text(),
  /** The first day of the month in which it was booked. */
  period: date().$type<Day>().notNull(),
  kind: text().$type<EntryKind>().notNull(),
  account: text().$type<Account>().notNull(),
  /** Commission that carries VAT. */
  isTaxed: boolean().notNull(),
  amount: cents(),
});

/** A booking, or a month of one, that is not settled with its owner. */
export const openShares = pgTable("open_shares", {
  bookingId: uuid().notNull(),
  ownerId: text().notNull(),
  month: date().$type<Day>(),
  /** The booking's stay, if it goes on after this month. */
  laterStay: jsonb().$type<Stay>(),
  /** Of the booking. */
  endsAt: instant().notNull(),
  earnedAt: instant().notNull(),
  /** In the ledger. */
  owed: integer().notNull(),
  /** That, less what is queued or was netted. */
  amount: integer().notNull(),
  netted: integer().notNull(),
  isOverdue: boolean().notNull(),
  isStuck: boolean().notNull(),
  /** The amount is above zero, and a charge can carry it. */
  isPayable: boolean().notNull(),
});

export const losingPayments = pgTable("losing_payments", {
  bookingId: uuid().notNull(),
  ownerId: text().notNull(),
  paymentId: uuid().notNull(),
  reference: text().notNull(),
  at: instant().notNull(),
  paid: integer().notNull(),
  commission: integer().notNull(),
  vat: integer().notNull(),
  goodwill: integer().notNull(),
  fees: integer().notNull(),
  margin: integer().notNull(),
});

const partOrSum = () => ({
  /** Null in a sum. */
  bookingId: uuid(),
  ownerId: text().notNull(),
  /** The first day of the month or quarter in which it counts. */
  period: date().$type<Day>().notNull(),
  /** From when it counts. A sum has only the start of that month. */
  countsAt: instant().notNull(),
  /** How many it stands for. */
  parts: integer().notNull(),
});

export const earningSums = pgTable("earning_sums", {
  ...partOrSum(),
  /** The year. */
  bookedIn: integer().notNull(),
  /** False for money that bought nothing. */
  isOfStay: boolean().notNull(),
  received: cents(),
  charged: cents(),
  commission: cents(),
  share: cents(),
  paidOut: cents(),
});

export const quarterSums = pgTable("quarter_sums", {
  ...partOrSum(),
  spotId: text().notNull(),
  place: jsonb().notNull(),
  stayLet: jsonb(),
  stays: integer().notNull(),
  charged: cents(),
  commission: cents(),
  share: cents(),
  paidOut: cents(),
});

export const vatSums = pgTable("vat_sums", {
  ...partOrSum(),
  isTaxed: boolean().notNull(),
  total: cents(),
  vat: cents(),
});
