import { userIdOf } from "@/lib/core/actor";
import { isAbsent } from "@/lib/core/input";
import type { Platform } from "@/lib/platform/context";
import { limitRate, type RateRule } from "@/lib/platform/rate-limit";
import { staffActionNamed } from "../actions";
import { recordAudit } from "../audit-log";
import type { StaffContext, StaffInput } from "../context";
import { drafts } from "../tables";
import type { Effect } from "../wording";
import { aboutDraft, fingerprintOf } from "./draft";

export const perAuthor: RateRule = { name: "staff-drafts", limit: 60, windowSeconds: 3600, shared: true };

type DraftInput = StaffInput<"action"> & { values: Record<string, unknown>; assistant: string | null };

/**
 * Proposes an action, and changes nothing else. One that could not be carried out now is refused. Asking
 * again gives the same open draft, so that an assistant's retry cannot become a second refund.
 */
export async function writeDraft(
  context: StaffContext & Pick<Platform, "settings">,
  { actor, action: name, values, assistant }: DraftInput,
): Promise<{ id: string; subject: string; effects: Effect[] }> {
  const action = staffActionNamed(name);
  const authorId = userIdOf(actor);
  const { subjects, effects, amount } = await action.preview(context, { ...values, actor });
  await limitRate(context, perAuthor, authorId);
  const input = Object.fromEntries(
    Object.keys(action.input.shape)
      .filter((field) => !isAbsent(values[field]))
      .map((field) => [field, String(values[field]).trim()]),
  );
  const proposal = { authorId, action: action.name, input };
  const [subject = ""] = subjects;
  const draftedAt = context.clock.now();
  return context.db.transaction(async (db) => {
    const [draft] = await db
      .insert(drafts)
      .values({
        ...proposal,
        role: action.role,
        subject,
        amount,
        assistant,
        draftedAt,
        fingerprint: fingerprintOf(proposal, effects),
      })
      .onConflictDoUpdate({ target: drafts.fingerprint, set: { draftedAt } })
      .returning({ id: drafts.id });
    if (!draft) throw new Error("The draft was neither found nor written");
    await recordAudit({ ...context, db }, actor, {
      ...aboutDraft({ role: action.role, action: action.name, subject, amount: amount ?? null, assistant }),
      action: "write_draft",
      subjects,
    });
    return { id: draft.id, subject, effects };
  });
}
