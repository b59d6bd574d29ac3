import { sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  date,
  doublePrecision,
  integer,
  jsonb,
  pgTable,
  text,
  uuid,
} from "drizzle-orm/pg-core";
import type { Day } from "@/lib/core/brussels-time";
import type { Company } from "@/lib/core/company";
import type { Coordinates } from "@/lib/core/geo";
import type { Language } from "@/lib/core/language";
import type { CarriedSearch } from "@/lib/core/links";
import type { Rates } from "@/lib/core/price-stay";
import type { SpotType } from "@/lib/core/spot";
import type { Stay } from "@/lib/core/stay";
import { instant } from "@/lib/platform/columns";
import type { Details } from "@/lib/platform/tables";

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

export const bookings = pgTable("bookings", {
  id: uuid().primaryKey(),
  /** For people to read out. It opens nothing. */
  reference: text().notNull(),
  /** Reads the status, and no more. */
  token: text().notNull(),
  /** Opens the pass. It never enters a job, an event or a log. */
  pass: text().notNull(),
  /** Only `transition` changes it, which a trigger sees to. */
  status: text().$type<BookingStatus>().notNull(),
  spotId: text().notNull(),
  ownerId: text().notNull(),
  place: jsonb().$type<BookedPlace>().notNull(),
  stay: jsonb().$type<Stay>().notNull(),
  startsAt: instant().notNull(),
  endsAt: instant().notNull(),
  /** Set once a monthly stay is stopped or given notice. Until then it renews. */
  lastDay: date().$type<Day>(),
  /** A change to the stay is priced at these two, whatever has become of the listing. */
  rates: jsonb().$type<Rates>().notNull(),
  commissionPercent: doublePrecision().notNull(),
  /** Of the terms that she agreed to. */
  termsVersion: text().notNull().default("1"),
  email: text().notNull(),
  phone: text(),
  plate: text().notNull(),
  /** Who her invoices are for. */
  company: jsonb().$type<Company>(),
  /** How many orders were paid before she named it for what follows. Those of them without an invoice get none. */
  privateOrders: integer().notNull().default(0),
  language: text().$type<Language>().notNull(),
  /** What she had searched for. Spots that are offered in place of this one pass the same filters. */
  search: jsonb().$type<CarriedSearch>().notNull().default({}),
  /** Keyed hashes of who holds the space, erased when the hold ends. */
  browserKey: text(),
  addressKey: text(),
  createdAt: instant().notNull(),
  confirmedAt: instant(),
  /** When the stay that it was last moved to was asked for. */
  movedAt: instant(),
  codeShownAt: instant(),
  cancelledAt: instant(),
  cancelledBy: text().$type<Party>(),
  /** She cancelled after the deadline, and for free, because another car was in her space. */
  wasDisplaced: boolean().notNull().default(false),
  /** Set while the owner's report that her car is still there is open. */
  overstayUntil: instant(),
});

/** A generated column: `endsAt`, or for a monthly stay the end of its last day, which lies far off while it has none. */
export const lastsUntil = sql`${bookings}.lasts_until`;

/** Generated too: a pattern, or by the month. */
export const isRecurringBooking = sql`${bookings}.is_recurring`;

export type BookingEventKind =
  | "held"
  | "hold_ended"
  | "payment_processing"
  | "payment_received"
  | "payment_rejected"
  | "confirmed"
  | "extended"
  | "extension_dropped"
  | "moved"
  | "move_dropped"
  | "day_dropped"
  | "credited"
  | "month_announced"
  | "month_carried"
  | "month_paid"
  | "month_failed"
  | "method_lost"
  | "price_proposed"
  | "price_accepted"
  | "monthly_ended"
  | "plate_changed"
  | "place_corrected"
  | "code_shown"
  | "cancelled"
  | "overstay_reported"
  | "overstay_left"
  | "overstay_gone"
  | "overstay_lapsed"
  | "overstay_withdrawn"
  | "overstay_voided"
  | "overstay_billed"
  | "overstay_paid"
  | "overstay_decided"
  | "space_taken"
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
  | "refund_by_hand"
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

export type BookingRow = typeof bookings.$inferSelect;
