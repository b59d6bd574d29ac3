import { bigint, boolean, integer, jsonb, pgTable, real, text, uuid } from "drizzle-orm/pg-core";
import type { ErrorCode } from "@/lib/core/app-error";
import type { Masked } from "./call-log";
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

export const peppolProblems = [
  "peppol_unknown_recipient",
  "peppol_unverified_sender",
  "peppol_refused",
  "peppol_delayed",
] as const;
export type PeppolProblem = (typeof peppolProblems)[number];

export type AlertKind =
  | PeppolProblem
  | "checkout_refused"
  | "refund_failed"
  | "refund_stalled"
  | "transfer_failed"
  | "dashboard_refund"
  | "payment_mismatch"
  | "dispute"
  | "month_unpaid"
  | "overstay_unpaid"
  | "cannot_park"
  | "cannot_leave"
  | "overstay"
  | "unexplained_money"
  | "balance_differs"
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

/** The calls to the public MCP servers. */
export const mcpCalls = pgTable("mcp_calls", {
  id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
  at: instant().notNull(),
  tool: text().notNull(),
  arguments: jsonb().$type<Masked>().notNull(),
  understood: jsonb().$type<Masked>().notNull(),
  /** How many spots came back, where the answer is a list. */
  resultCount: integer(),
  errorCode: text().$type<ErrorCode>(),
  durationMs: real().notNull(),
  client: text(),
  protocol: text(),
});
