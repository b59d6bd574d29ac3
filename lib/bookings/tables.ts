import { bigint, doublePrecision, integer, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import type { Coordinates } from "@/lib/core/geo";
import type { Language } from "@/lib/core/language";
import type { CarriedSearch } from "@/lib/core/links";
import type { Rates } from "@/lib/core/price-stay";
import type { SpotType } from "@/lib/core/spot";
import type { Stay } from "@/lib/core/stay";
import type { Amounts } from "@/lib/payments/ledger/post-entry";
import { instant } from "@/lib/platform/columns";
import type { SessionRequest } from "@/lib/stripe/checkout-sessions";

export const bookingStatuses = ["held", "confirmed", "expired", "cancelled"] as const;
export type BookingStatus = (typeof bookingStatuses)[number];

export type Party = "guest" | "owner" | "staff";

/** Where the car goes, with the exact point. */
export interface BookedPlace extends Coordinates {
  name: string;
  type: SpotType;
  street: string;
  houseNumber: string | null;
  postcode: string;
  city: string;
  directions: string | null;
}

export type Details = Record<string, string | number | null>;

export const bookings = pgTable("bookings", {
  id: uuid().primaryKey(),
  /** For people to read out. It opens nothing. */
  reference: text().notNull(),
  /** Reads the status, and no more. */
  token: text().notNull(),
  /** Opens the pass. It never enters a job, an event or a log. */
  pass: text().notNull(),
  status: text().$type<BookingStatus>().notNull(),
  spotId: text().notNull(),
  ownerId: text().notNull(),
  place: jsonb().$type<BookedPlace>().notNull(),
  stay: jsonb().$type<Stay>().notNull(),
  startsAt: instant().notNull(),
  endsAt: instant().notNull(),
  rates: jsonb().$type<Rates>().notNull(),
  /** The price of the stay and of its paid extensions. Refunds leave it as it is. */
  total: integer().notNull(),
  commissionPercent: doublePrecision().notNull(),
  termsVersion: text().notNull(),
  email: text().notNull(),
  phone: text(),
  plate: text().notNull(),
  language: text().$type<Language>().notNull(),
  /** What she had searched for. Spots that are offered in place of this one meet the same needs. */
  search: jsonb().$type<CarriedSearch>().notNull().default({}),
  /** Keyed hashes of who holds the space, forgotten when the hold ends. */
  browserKey: text(),
  addressKey: text(),
  createdAt: instant().notNull(),
  confirmedAt: instant(),
  codeShownAt: instant(),
  cancelledAt: instant(),
  cancelledBy: text().$type<Party>(),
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

export const payments = pgTable("payments", {
  id: uuid().primaryKey(),
  bookingId: uuid().notNull(),
  kind: text().$type<"stay" | "extension">().notNull(),
  status: text().$type<PaymentStatus>().notNull(),
  /** The whole stay, as it is once this is paid. */
  stay: jsonb().$type<Stay>().notNull(),
  amount: integer().notNull(),
  commission: integer().notNull(),
  received: integer().notNull().default(0),
  idempotencyKey: text(),
  /** A keyed hash of what was asked, which tells a repeated request from a new one. */
  fingerprint: text(),
  /** Kept only until the session exists, since it holds the address and the return secret. */
  sessionRequest: jsonb().$type<SessionRequest>(),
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

export type RefundReason = "cancelled" | "late_payment" | "mismatch" | "staff" | "dashboard" | "overturned";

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
  /** What the guest was last mailed about it. */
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

export type BookingEventKind =
  | "held"
  | "hold_ended"
  | "payment_processing"
  | "payment_received"
  | "payment_rejected"
  | "confirmed"
  | "extended"
  | "extension_dropped"
  | "plate_changed"
  | "place_corrected"
  | "code_shown"
  | "cancelled"
  | "case_opened"
  | "case_closed"
  | "email_corrected"
  | "guest_erased"
  | "reviewed"
  | "review_hidden"
  | "review_shown"
  | "refund_owed"
  | "refund_succeeded"
  | "refund_failed"
  | "refund_retried"
  | "dispute_open"
  | "dispute_won"
  | "dispute_lost"
  | "transfer_paid"
  | "transfer_failed"
  | "mail_queued"
  | "mail_sent";

export const bookingEvents = pgTable("booking_events", {
  id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
  bookingId: uuid().notNull(),
  kind: text().$type<BookingEventKind>().notNull(),
  /** Where set, the booking has one event of this kind with this key. */
  key: text(),
  details: jsonb().$type<Details>().notNull(),
  at: instant().notNull(),
});

export type AlertKind =
  | "checkout_refused"
  | "refund_failed"
  | "refund_stalled"
  | "transfer_failed"
  | "dashboard_refund"
  | "payment_mismatch"
  | "dispute"
  | "cannot_park"
  | "reconciliation";

export const staffAlerts = pgTable("staff_alerts", {
  id: uuid().primaryKey().defaultRandom(),
  kind: text().$type<AlertKind>().notNull(),
  key: text().notNull(),
  bookingId: uuid(),
  details: jsonb().$type<Details>().notNull(),
  raisedAt: instant().notNull(),
  resolvedAt: instant(),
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

export type BookingRow = typeof bookings.$inferSelect;
export type PaymentRow = typeof payments.$inferSelect;
export type DisputeRow = typeof disputes.$inferSelect;
export type RefundRow = typeof refunds.$inferSelect;
