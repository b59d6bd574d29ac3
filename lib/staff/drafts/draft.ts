import { createHash } from "node:crypto";
import { and, eq, isNotNull, lt, lte } from "drizzle-orm";
import { z } from "zod";
import { isStaff, requireStaff, roles } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { dayMs, hourMs } from "@/lib/core/brussels-time";
import { parseInput } from "@/lib/core/input";
import { staffActionNamed } from "../actions";
import type { StaffContext, StaffInput } from "../context";
import { type DraftRow, drafts } from "../tables";
import type { Effect } from "../wording";

export const draftLimits = { openHours: 72, keptDays: 30 };

export const draftStatuses = ["open", "approved", "rejected", "expired"] as const;
export type DraftStatus = (typeof draftStatuses)[number];

export const draftPath = (id: string) => `/staff/drafts/${id}`;

/** A draft from this moment or before has expired. */
export const expiryLine = (now: Date) => new Date(now.getTime() - draftLimits.openHours * hourMs);

export function statusOf(
  { verdict, draftedAt }: Pick<DraftRow, "verdict" | "draftedAt">,
  now: Date,
): DraftStatus {
  return verdict ?? (draftedAt > expiryLine(now) ? "open" : "expired");
}

/** What every entry in the audit log says of a draft. */
export function aboutDraft({
  role,
  action,
  subject,
  amount,
  assistant,
}: Pick<DraftRow, "role" | "action" | "subject" | "amount" | "assistant">) {
  return { area: role, subjects: [subject], details: { draft: action, amount }, assistant };
}

/** The same for the same proposal with the same effect, however it is spelled: 2.5 is "2,50". */
export function fingerprintOf(
  { authorId, action, input }: Pick<DraftRow, "authorId" | "action" | "input">,
  effects: Effect[],
): string {
  const order = parseInput(staffActionNamed(action).input, input);
  return createHash("sha256")
    .update(JSON.stringify([authorId, action, order, effects]))
    .digest("base64url");
}

/** To the other role a draft does not exist. */
export async function findDraft(
  { db }: StaffContext,
  { actor, draft_id }: StaffInput<"draft_id">,
  { lock = false } = {},
): Promise<DraftRow> {
  requireStaff(actor, ...roles);
  const { data: id } = z.uuid().safeParse(draft_id);
  if (!id) throw new AppError("not_found", "general");
  const query = db.select().from(drafts).where(eq(drafts.id, id));
  const [draft] = await (lock ? query.for("update") : query);
  if (!draft || !isStaff(actor, draft.role)) throw new AppError("not_found", "general");
  return draft;
}

export async function eraseOldDrafts({ db, clock }: StaffContext): Promise<void> {
  const now = clock.now();
  await db.delete(drafts).where(lt(drafts.draftedAt, new Date(now.getTime() - draftLimits.keptDays * dayMs)));
  await db
    .update(drafts)
    .set({ input: null, fingerprint: null })
    .where(and(isNotNull(drafts.input), lte(drafts.draftedAt, expiryLine(now))));
}
