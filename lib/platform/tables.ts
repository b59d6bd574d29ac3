import { boolean, integer, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { instant } from "./columns";

export const installation = pgTable("installation", {
  singleton: boolean().primaryKey().default(true),
  mode: text({ enum: ["demo", "production"] }).notNull(),
});

export const rateLimits = pgTable("rate_limits", {
  key: text().primaryKey(),
  points: integer().notNull(),
  resetsAt: instant().notNull(),
});

export type Details = Record<string, string | number | null>;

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
