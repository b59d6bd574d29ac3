import { createHash } from "node:crypto";
import { hourMs } from "@/lib/core/brussels-time";
import { parseInput } from "@/lib/core/input";
import { staffActionNamed } from "../actions";
import type { Effect } from "../effect";
import type { DraftRow } from "./tables";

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
