import { bigint, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import type { Role } from "@/lib/core/actor";
import { instant } from "@/lib/platform/columns";
import type { Details } from "@/lib/platform/tables";
import type { Messages } from "@/lib/platform/translator";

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
