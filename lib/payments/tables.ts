import { bigint, date, integer, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import type { Day } from "@/lib/core/brussels-time";
import type { Seller } from "@/lib/core/company";
import type { Cents } from "@/lib/core/money";
import type { PriceLine } from "@/lib/core/price-stay";
import type { Stay } from "@/lib/core/stay";
import { instant } from "@/lib/platform/columns";
import type { SessionRequest } from "@/lib/stripe/checkout-sessions";
import type { ChargeRequest } from "@/lib/stripe/saved-methods";

/** `month` is a later month of a monthly stay. A `move` is a sale or a credit, by the sign of its total. */
export type SaleKind = "stay" | "extension" | "move" | "month" | "overstay";

/** Money back: for a cheaper stay, for a day that she drops, or for a month or days of one that she does not get. */
export type CreditKind = "move" | "drop" | "credit";

export type OrderKind = SaleKind | CreditKind;

/** One sale or credit. Once it is paid, the database refuses to change it. */
export const orders = pgTable("orders", {
  id: uuid().primaryKey().defaultRandom(),
  bookingId: uuid().notNull(),
  kind: text().$type<OrderKind>().notNull(),
  /** For a credit of one month: the sale that it corrects. */
  saleId: uuid(),
  /** The booking's whole stay, as it is once this is paid. */
  stay: jsonb().$type<Stay>().notNull(),
  /** The owner as she was then, if she gave invoices. Her status sets the VAT of its lines. */
  seller: jsonb().$type<Seller>(),
  /** These two are the sums of its lines. */
  total: integer().notNull(),
  commission: integer().notNull(),
  createdAt: instant().notNull(),
  paidAt: instant(),
  /** Among the booking's paid orders, from 1. */
  position: integer(),
});

/** What is taken off a stay's price: what earlier orders paid, a rest too small to charge, or time that she does not get. */
export type Deduction =
  "as_sold" | "paid_before" | "refunded_before" | "after_appeal" | "waived" | "closed_day" | "unused_month";

export const orderLines = pgTable("order_lines", {
  orderId: uuid().notNull(),
  position: integer().notNull(),
  kind: text().$type<PriceLine["kind"] | Deduction>().notNull(),
  days: date().array().notNull(),
  quantity: integer().notNull(),
  unitPrice: integer().notNull(),
  /** These two are parts of the line's amount. */
  vat: integer().notNull().default(0),
  commission: integer().notNull(),
});

export type PaymentStatus =
  /** These two hold the space. */
  | "open"
  | "processing"
  /** The space was released without Stripe's word, so money may still come. */
  | "lapsed"
  | "expired"
  /** The bank said no after she had finished paying. */
  | "declined"
  | "paid"
  /** Money came and bought nothing. It goes back. */
  | "rejected";

/** One try to collect an order. */
export const payments = pgTable("payments", {
  id: uuid().primaryKey(),
  bookingId: uuid().notNull(),
  orderId: uuid().notNull(),
  /** Set where it is for extra time, and so holds no space. */
  overstayId: uuid(),
  status: text().$type<PaymentStatus>().notNull(),
  /** What Stripe is asked for, and what came. */
  amount: integer().notNull(),
  received: integer().notNull().default(0),
  idempotencyKey: text(),
  /** A keyed hash of what was asked, which tells a repeated request from a new one. */
  fingerprint: text(),
  /** Kept only until the session exists, since it holds the address and the return secret. */
  sessionRequest: jsonb().$type<SessionRequest>(),
  /** Set, and kept, where a saved method is charged and there is no session. */
  chargeRequest: jsonb().$type<ChargeRequest>(),
  /** A hash of the secret that the payer's return carries. */
  returnKey: text().notNull(),
  sessionId: text(),
  checkoutUrl: text(),
  paymentIntentId: text(),
  chargeId: text(),
  createdAt: instant().notNull(),
  holdUntil: instant().notNull(),
  /** When the sweeper looks at it next. */
  checkAt: instant().notNull(),
  paidAt: instant(),
});

export type RefundReason =
  "cancelled" | "late_payment" | "mismatch" | "staff" | "dashboard" | "overturned" | "credit";

/** `shared` takes from the owner's share and the commission in proportion. */
export const refundBearers = ["shared", "owner", "platform"] as const;
export type RefundBearer = (typeof refundBearers)[number];

/** A failed refund is still owed. A replaced one was paid by a refund from Stripe's dashboard. */
export type RefundStatus = "queued" | "pending" | "succeeded" | "failed" | "replaced";

export const refunds = pgTable("refunds", {
  id: uuid().primaryKey().defaultRandom(),
  bookingId: uuid().notNull(),
  paymentId: uuid().notNull(),
  amount: integer().notNull(),
  reason: text().$type<RefundReason>().notNull(),
  note: text(),
  borneBy: text().$type<RefundBearer>().notNull(),
  status: text().$type<RefundStatus>().notNull(),
  attempt: integer().notNull().default(1),
  stripeRefundId: text(),
  /** Why it failed, or why Stripe keeps it pending. */
  failure: text(),
  /** What the driver was last mailed about it. */
  announced: text().$type<"refunded" | "delayed">(),
  createdAt: instant().notNull(),
  updatedAt: instant().notNull(),
});

export const disputes = pgTable("disputes", {
  /** Stripe's own. */
  id: text().primaryKey(),
  bookingId: uuid().notNull(),
  paymentId: uuid().notNull(),
  amount: integer().notNull(),
  reason: text().notNull(),
  status: text().$type<"open" | "won" | "lost">().notNull(),
  /** What the bank holds or has kept, which can be less than `amount`. */
  taken: integer().notNull(),
  /** The ledger entry that wrote off the latest verdict's loss. */
  loss: jsonb().$type<Amounts>().notNull(),
  /** Rises with each answer from Stripe. */
  revision: integer().notNull(),
  openedAt: instant().notNull(),
  closedAt: instant(),
});

export const reconciliationDifferences = pgTable("reconciliation_differences", {
  kind: text().$type<"charge" | "refund" | "dispute" | "transfer">().notNull(),
  stripeId: text().notNull(),
  bookingId: uuid(),
  /** The cents that moved, according to each side. */
  ours: integer().notNull(),
  theirs: integer().notNull(),
  foundAt: instant().notNull(),
  resolvedAt: instant(),
});

export type Account =
  /** The platform's balance at Stripe. */
  | "stripe"
  | "owed_to_owners"
  /** Refunds that were promised and have not arrived. */
  | "owed_to_guests"
  /** With its VAT. */
  | "commission"
  /** The part of the commission that is no income, as it is invoiced. It is owed as `vat_due`. */
  | "vat_in_commission"
  | "vat_due"
  | "stripe_fees"
  /** What Stripe has paid out to the platform's own bank. */
  | "bank"
  /** What moved at Stripe for no reason that Oprit knows. */
  | "unexplained"
  /** Debits that Stripe already counts, and that the payer's bank has yet to answer. */
  | "under_way"
  /** Refunds that the platform bears alone. */
  | "goodwill"
  /** What a bank holds back while a dispute is open. */
  | "disputed";

/** Debits are positive and credits negative. */
export type Amounts = Partial<Record<Account, Cents>>;

/** Read from Stripe's balance. They concern the platform alone, even where they name a booking. */
export const balanceKinds = ["stripe_fee", "own_payout", "top_up", "debit_under_way", "unexplained"] as const;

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
  | "transfer"
  | "commission_invoiced"
  | (typeof balanceKinds)[number];

export const ledgerEntries = pgTable("ledger_entries", {
  id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
  key: text().notNull(),
  kind: text().$type<EntryKind>().notNull(),
  /** Where it changes what a payment is worth. Entries from before invoices existed have none. */
  paymentId: uuid(),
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
  /** The last day of the month that it belongs to, if the stay is monthly. */
  month: date().$type<Day>(),
});

/** Each closes its day and every day before it, for good. */
export const closedPeriods = pgTable("closed_periods", {
  lastDay: date().$type<Day>().primaryKey(),
  closedAt: instant().notNull(),
});

export type OrderRow = typeof orders.$inferSelect;
export type Sale = OrderRow & { kind: SaleKind };
export type PaymentRow = typeof payments.$inferSelect;
export type DisputeRow = typeof disputes.$inferSelect;
export type RefundRow = typeof refunds.$inferSelect;
