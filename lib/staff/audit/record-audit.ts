import { sql } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import type { Actor, Role } from "@/lib/core/actor";
import type { Details } from "@/lib/platform/tables";
import type { StaffContext } from "../context";
import { type AuditAction, auditLog } from "./tables";

/** An entry can never be erased, so it holds no free text and nothing personal of a guest or an owner. */
export interface AuditEntry {
  action: AuditAction;
  area: Role | null;
  /** Booking references, spot ids, Stripe ids. */
  subjects?: string[];
  details?: Details;
  /** The assistant that it is about. One that acts is named by the context. */
  assistant?: string | null;
  requestId?: string;
}

/** A change passes its transaction. A look calls this before it returns what it read. */
export async function recordAudit(
  { db, clock, via, assistant }: StaffContext,
  actor: Actor,
  { subjects = [], details = {}, ...entry }: AuditEntry,
): Promise<void> {
  const userId = actor.kind === "user" ? actor.userId : null;
  await db.insert(auditLog).values({
    assistant,
    ...entry,
    subjects,
    details,
    userId,
    email: sql`(select email from ${users} where id = ${userId})`,
    via: actor.kind === "operator" ? "command_line" : (via ?? "console"),
    at: clock.now(),
  });
}
