import { eq } from "drizzle-orm";
import { z } from "zod";
import { userIdOf } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { parseInput } from "@/lib/core/input";
import { staffActionNamed } from "../actions";
import { recordAudit } from "../audit-log";
import type { StaffContext, StaffInput } from "../context";
import { drafts } from "../tables";
import { aboutDraft, findDraft, statusOf } from "./draft";

const verdictInput = z.object({ verdict: z.enum(["approved", "rejected"]) });

/**
 * A person's one decision on a draft. Approving takes the `confirmation` of the effect that she saw, and
 * carries the action out as hers, with all of its checks. The same verdict again does nothing, and says so.
 */
export async function decideDraft(
  context: StaffContext,
  input: StaffInput<"draft_id" | "verdict" | "confirmation">,
): Promise<{ isRepeat: boolean }> {
  const { actor, confirmation } = input;
  if (context.via === "assistant") throw new AppError("forbidden", "general");
  return context.db.transaction(async (db) => {
    const locked = { ...context, db };
    const draft = await findDraft(locked, input, { lock: true });
    const { verdict } = parseInput(verdictInput, input);
    const now = context.clock.now();
    const status = statusOf(draft, now);
    if (status === verdict) return { isRepeat: true };
    if (status !== "open") throw new AppError("invalid_input", "draft_closed", { params: { status } });

    const action = staffActionNamed(draft.action);
    const order = { ...draft.input, actor, confirmation };
    const isApproved = verdict === "approved";
    const { amount = null } = isApproved ? await action.preview(locked, order) : draft;
    await db
      .update(drafts)
      .set({ verdict, amount, deciderId: userIdOf(actor), decidedAt: now, input: null, fingerprint: null })
      .where(eq(drafts.id, draft.id));
    await recordAudit(locked, actor, {
      ...aboutDraft({ ...draft, amount }),
      action: isApproved ? "approve_draft" : "reject_draft",
    });
    if (isApproved && (await action.perform(locked, order)).isRepeat)
      throw new AppError("invalid_input", "effect_changed");
    return { isRepeat: false };
  });
}
