import { and, arrayOverlaps, desc, eq, inArray, isNull, lt, or, sql } from "drizzle-orm";
import { z } from "zod";
import { users } from "@/lib/auth/tables";
import { type Actor, isStaff, type Role, requireStaff, roles } from "@/lib/core/actor";
import { cleanEmail, numeric, optional, parseInput, text } from "@/lib/core/input";
import type { Details } from "@/lib/platform/tables";
import type { StaffContext, StaffInput } from "./context";
import { type AuditAction, auditLog } from "./tables";

/** An entry can never be erased, so it holds no free text and nothing personal of a driver or an owner. */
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

const pageSize = 50;

const auditInput = z.object({ about: optional(text(254)), before: optional(numeric(z.int().min(1))) });

export type AuditPage = Awaited<ReturnType<typeof listAudit>>;

/** The entries of the reader's roles, newest first. `about` is a subject, or a colleague's address. */
export async function listAudit({ db }: StaffContext, input: StaffInput<"about" | "before">) {
  requireStaff(input.actor, ...roles);
  const { about, before } = parseInput(auditInput, input);
  const areas = roles.filter((role) => isStaff(input.actor, role));
  const { id, at, email, via, assistant, action, subjects, details } = auditLog;
  const rows = await db
    .select({ id, at, email, via, assistant, action, subjects, details })
    .from(auditLog)
    .where(
      and(
        or(isNull(auditLog.area), inArray(auditLog.area, areas)),
        before ? lt(id, before) : undefined,
        about
          ? or(
              eq(email, cleanEmail(about)),
              arrayOverlaps(subjects, [about, about.toUpperCase(), about.toLowerCase()]),
            )
          : undefined,
      ),
    )
    .orderBy(desc(id))
    .limit(pageSize + 1);
  const entries = rows.slice(0, pageSize);
  return { entries, nextBefore: rows.length > pageSize ? entries.at(-1)?.id : undefined };
}

/** What a confirmation did and when, by the log, so that no page can report what never happened. */
export async function readOutcome({ db }: StaffContext, { actor, request_id }: StaffInput<"request_id">) {
  const { data: requestId } = z.uuid().safeParse(request_id);
  if (!requestId) return undefined;
  const [entry] = await db.select().from(auditLog).where(eq(auditLog.requestId, requestId));
  if (!entry?.area || !isStaff(actor, entry.area)) return undefined;
  return { action: entry.action, at: entry.at, amount: entry.details.amount };
}
