import { z } from "zod";
import { fallbackLanguage } from "@/lib/core/language";
import { withoutPasses } from "@/lib/core/withhold";
import type { StaffAction } from "@/lib/staff/define-action";
import { draftLimits, draftPath, draftStatuses } from "@/lib/staff/drafts/draft";
import { listDrafts } from "@/lib/staff/drafts/read-drafts";
import { writeDraft } from "@/lib/staff/drafts/write-draft";
import { describeEffects } from "@/lib/staff/wording";
import { consoleUrl, defineStaffTool, euros, moment, quoting, untrusted } from "./staff-tool";

interface DraftTool {
  name: `draft_${string}`;
  title: string;
  description: string;
  /** What the model should know about each of the action's inputs, beyond its schema. */
  hints?: Record<string, string>;
}

const draftResult = z.object({
  draft_id: z.string(),
  subject: z.string().describe("The booking, spot or Stripe object that it is about."),
  status: z.literal("open").describe("Nothing has happened yet."),
  effects_if_approved: z.array(z.string()),
  approval_url: z.string().describe("Where a person sees the exact effect, and approves or rejects it."),
});

/** The only kind of staff tool that writes, and all that it writes is a draft. */
export function defineDraftTool(action: StaffAction, { description, hints = {}, ...names }: DraftTool) {
  const described = Object.entries(hints).map(([field, hint]) => [
    field,
    action.input.shape[field].describe(hint),
  ]);
  return defineStaffTool({
    ...names,
    description: `${description} This only writes a draft. Nothing happens until a person approves it at \`approval_url\`, within ${draftLimits.openHours} hours.`,
    annotations: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false },
    input: action.input.extend(Object.fromEntries(described)),
    output: draftResult,
    async run(context, values, { language = fallbackLanguage }) {
      const { actor, assistant } = context;
      const { id, subject, effects } = await writeDraft(context, {
        actor,
        assistant,
        action: action.name,
        values,
      });
      // A spot's name is its owner's text, which a sentence of ours cannot mark as such: its id stands in.
      const unnamed = effects.map((effect) => ({ ...effect, values: { ...effect.values, name: subject } }));
      return {
        draft_id: id,
        subject,
        status: "open" as const,
        effects_if_approved: describeEffects(unnamed, language),
        approval_url: consoleUrl(context, draftPath(id)),
      };
    },
  });
}

export const addListDrafts = defineStaffTool({
  name: "list_drafts",
  title: "List drafts",
  description:
    "The team's drafts on this server: the open ones, oldest first, then the latest others. Use it to see whether a person has approved a draft, and whether a colleague has already proposed the same.",
  input: z.object({}),
  output: z.object({
    drafts: z.array(
      z.object({
        draft_id: z.string(),
        action: z.string(),
        subject: z.string(),
        amount: euros().nullable(),
        status: z.enum(draftStatuses),
        assistant: untrusted.nullable(),
        drafted_for: z.string(),
        drafted_at: moment(),
        decided_by: z.string().nullable(),
        approval_url: z.string(),
      }),
    ),
  }),
  run: async (context) => ({
    drafts: (await listDrafts(context, { actor: context.actor })).map((draft) => ({
      ...draft,
      draft_id: draft.id,
      assistant: quoting(withoutPasses)("other_system", draft.assistant),
      drafted_for: draft.author,
      drafted_at: draft.draftedAt,
      decided_by: draft.decider,
      approval_url: consoleUrl(context, draftPath(draft.id)),
    })),
  }),
});
