import { and, isNotNull, lt, lte } from "drizzle-orm";
import { dayMs } from "@/lib/core/brussels-time";
import type { StaffContext } from "../context";
import { draftLimits, expiryLine } from "./draft";
import { drafts } from "./tables";

export async function eraseOldDrafts({ db, clock }: StaffContext): Promise<void> {
  const now = clock.now();
  await db.delete(drafts).where(lt(drafts.draftedAt, new Date(now.getTime() - draftLimits.keptDays * dayMs)));
  await db
    .update(drafts)
    .set({ input: null, fingerprint: null })
    .where(and(isNotNull(drafts.input), lte(drafts.draftedAt, expiryLine(now))));
}
