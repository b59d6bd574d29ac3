import { desc, eq, inArray, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { users } from "@/lib/auth/tables";
import { isStaff, requireStaff, roles } from "@/lib/core/actor";
import { AppError, isAppError } from "@/lib/core/app-error";
import { staffActionNamed } from "../actions";
import { recordAudit } from "../audit-log";
import type { StaffContext, StaffInput } from "../context";
import { type DraftRow, drafts } from "../tables";
import { aboutDraft, expiryLine, findDraft, fingerprintOf, statusOf } from "./draft";

export type DraftLine = Awaited<ReturnType<typeof readLines>>[number];

/** The drafts of the reader's roles: the open ones in the order of writing, then the latest others, 100 in all. */
export async function listDrafts(context: StaffContext, { actor }: StaffInput): Promise<DraftLine[]> {
  requireStaff(actor, ...roles);
  return readLines(
    context,
    inArray(
      drafts.role,
      roles.filter((role) => isStaff(actor, role)),
    ),
  );
}

/** An open draft comes with its input, and with its effect as things stand now or what stands in the way. */
export async function viewDraft(context: StaffContext, input: StaffInput<"draft_id">) {
  const draft = await findDraft(context, input);
  const [line] = await readLines(context, eq(drafts.id, draft.id));
  if (!line) throw new AppError("not_found", "general");
  if (line.status !== "open") return { ...line, proposal: undefined };
  await recordAudit(context, input.actor, { ...aboutDraft(draft), action: "view_draft" });
  return { ...line, proposal: { input: draft.input ?? {}, ...(await outlookOf(context, input, draft)) } };
}

async function outlookOf(context: StaffContext, { actor }: StaffInput, draft: DraftRow) {
  try {
    const preview = await staffActionNamed(draft.action).preview(context, { ...draft.input, actor });
    return { preview, hasChanged: fingerprintOf(draft, preview.effects) !== draft.fingerprint };
  } catch (error) {
    if (!isAppError(error)) throw error;
    return { obstacle: error };
  }
}

async function readLines({ db, clock }: StaffContext, which: SQL) {
  const { id, role, action, subject, amount, assistant, draftedAt, verdict, decidedAt } = drafts;
  const deciders = alias(users, "deciders");
  const now = clock.now();
  const isOpen = sql`${verdict} is null and ${draftedAt} > ${expiryLine(now)}`;
  const rows = await db
    .select({
      id,
      role,
      action,
      subject,
      amount,
      assistant,
      draftedAt,
      verdict,
      decidedAt,
      author: users.email,
      decider: deciders.email,
    })
    .from(drafts)
    .innerJoin(users, eq(users.id, drafts.authorId))
    .leftJoin(deciders, eq(deciders.id, drafts.deciderId))
    .where(which)
    .orderBy(sql`case when ${isOpen} then ${draftedAt} end nulls last`, desc(draftedAt))
    .limit(100);
  return rows.map((row) => ({ ...row, status: statusOf(row, now) }));
}
