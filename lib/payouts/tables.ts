import { date, integer, jsonb, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { Day } from "@/lib/core/brussels-time";
import { instant } from "@/lib/platform/columns";
import type { AccountRequest, Readiness } from "@/lib/stripe/connect-accounts";

export const payoutAccounts = pgTable("payout_accounts", {
  ownerId: text().primaryKey(),
  /** Kept only until the account exists. */
  accountRequest: jsonb().$type<AccountRequest>(),
  stripeAccountId: text(),
  /** What Stripe last said. It is asked again before each transfer. */
  readiness: text().$type<Readiness>().notNull().default("incomplete"),
  reminders: integer().notNull().default(0),
  remindedAt: instant(),
});

export type TransferStatus =
  /** Its amount is set aside, and Stripe may or may not have it. */
  | "queued"
  | "paid"
  /** Stripe said no. The money is still owed. */
  | "failed"
  /** The money is still owed, and the next sweep works out the amount afresh. */
  | "postponed";

export const transfers = pgTable(
  "transfers",
  {
    paymentId: uuid().notNull(),
    /** Above 1 where a charge that was settled owes her more after all. Only its last round can be unpaid. */
    round: integer().notNull().default(1),
    bookingId: uuid().notNull(),
    /** The last day of the month that it pays, if the stay is monthly. */
    month: date().$type<Day>(),
    ownerId: text().notNull(),
    /** Shared by the transfers that were released together. */
    payoutId: uuid().notNull(),
    destination: text().notNull(),
    amount: integer().notNull(),
    /** What was kept back from this charge's share, for refunds after earlier transfers. */
    netted: integer().notNull(),
    status: text().$type<TransferStatus>().notNull(),
    /** Part of the idempotency key. It rises only when Stripe has said no, which that key would replay. */
    attempt: integer().notNull().default(1),
    /** Absent from a paid transfer of which all was netted. */
    stripeTransferId: text(),
    failure: text(),
    updatedAt: instant().notNull(),
  },
  ({ paymentId, round }) => [primaryKey({ columns: [paymentId, round] })],
);

export type PayoutAccountRow = typeof payoutAccounts.$inferSelect;
export type TransferRow = typeof transfers.$inferSelect;
