import { integer, json, pgTable, text, uuid } from "drizzle-orm/pg-core";
import type { Role } from "@/lib/core/actor";
import { instant } from "@/lib/platform/columns";
import type { ActionName } from "../actions";

/** A staff action that an assistant has proposed. */
export const drafts = pgTable("staff_drafts", {
  id: uuid().primaryKey().defaultRandom(),
  role: text().$type<Role>().notNull(),
  action: text().$type<ActionName>().notNull(),
  /** A booking's reference, a spot's id or a Stripe id. */
  subject: text().notNull(),
  /** As drafted, and once approved as carried out. */
  amount: integer(),
  /** It may name a guest, so it goes once the draft is decided or has expired, and the fingerprint with it. */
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
