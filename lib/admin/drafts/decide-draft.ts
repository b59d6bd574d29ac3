import { eq } from "drizzle-orm";
import { z } from "zod";
import { userIdOf } from "@/lib/core/actor";
import { parseInput } from "@/lib/core/input";
import { Refusal } from "@/lib/core/refusal";
import { staffActionNamed } from "../actions";
import { recordAudit } from "../audit/record-audit";
import type { StaffContext, StaffInput } from "../context";
import { statusOf } from "./draft";
import { findDraft } from "./find-draft";
import { drafts } from "./tables";

const verdictInput = z.object({ verdict: z.enum(["approved", "rejected"]) });

/**
 * A person's one decision on a draft. Approving takes the `confirmation` of the effect that she saw, and
 * carries the action out as hers, with all of its checks. The same verdict again does nothing.
 */
export async function decideDraft(
  context: StaffContext,
  input: StaffInput<"draft_id" | "verdict" | "confirmation">,
): Promise<void> {
  const { actor, confirmation } = input;
  if (context.via === "assistant") throw new Refusal("forbidden", "general");
  await context.db.transaction(async (db) => {
    const locked = { ...context, db };
    const draft = await findDraft(locked, input, { lock: true });
    const { verdict } = parseInput(verdictInput, input);
    const now = context.clock.now();
    const status = statusOf(draft, now);
    if (status === verdict) return;
    if (status !== "open") throw new Refusal("invalid_input", "draft_closed", { params: { status } });

    await db
      .update(drafts)
      .set({ verdict, deciderId: userIdOf(actor), decidedAt: now, input: null, fingerprint: null })
      .where(eq(drafts.id, draft.id));
    await recordAudit(locked, actor, {
      action: verdict === "approved" ? "approve_draft" : "reject_draft",
      area: draft.role,
      subjects: [draft.subject],
      details: { draft: draft.action },
    });
    if (verdict === "approved")
      await staffActionNamed(draft.action).perform(locked, { ...draft.input, actor, confirmation });
  });
}
