import { bigint, integer, json, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import type { Role } from "@/lib/core/actor";
import type { ListingStatus } from "@/lib/core/spot";
import { instant } from "@/lib/platform/columns";
import type { Details } from "@/lib/platform/tables";
import type { Messages } from "@/lib/platform/translator";
import type { ActionName } from "./actions";

/** Each has its words under `audit.actions` in `messages/*.json`. */
export type AuditAction = keyof Messages["audit"]["actions"];

export const auditLog = pgTable("audit_log", {
  id: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
  at: instant().notNull(),
  /** The member of staff, as she was then. The command line has none. */
  userId: text(),
  email: text(),
  via: text().$type<"console" | "assistant" | "command_line">().notNull(),
  /** The name of the assistant that did it, or that it is about. */
  assistant: text(),
  /** The role that may read the entry. Without one, both may. */
  area: text().$type<Role>(),
  action: text().$type<AuditAction>().notNull(),
  subjects: text().array().notNull(),
  details: jsonb().$type<Details>().notNull(),
  /** The confirmation that was used up. */
  requestId: uuid(),
});

/** A staff action that an assistant has proposed. */
export const drafts = pgTable("staff_drafts", {
  id: uuid().primaryKey().defaultRandom(),
  role: text().$type<Role>().notNull(),
  action: text().$type<ActionName>().notNull(),
  /** A booking's reference, a spot's id or a Stripe id. */
  subject: text().notNull(),
  /** As drafted, and once approved as carried out. */
  amount: integer(),
  /** It may name a driver, so it goes once the draft is decided or has expired, and the fingerprint with it. */
  input: json().$type<Record<string, string>>(),
  fingerprint: text(),
  authorId: text().notNull(),
  assistant: text(),
  draftedAt: instant().notNull(),
  verdict: text().$type<"approved" | "rejected">(),
  deciderId: text(),
  decidedAt: instant(),
});

export type DraftRow = typeof drafts.$inferSelect;

export const suspensions = pgTable("suspensions", {
  spotId: text().primaryKey(),
  /** What reinstating goes back to, so that it never publishes what the owner had paused. */
  earlierStatus: text().$type<ListingStatus>().notNull(),
  reason: text().notNull(),
  suspendedAt: instant().notNull(),
});
