import { z } from "zod";
import { dayMs } from "@/lib/core/brussels-time";
import type { Store } from "@/lib/platform/context";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { ensureAccountRow, updateAccount, withOwner } from "./payout-account";

export const reminderMailJob = defineJob(
  "mail-payout-reminder",
  z.object({ ownerId: z.string(), at: z.iso.datetime() }),
);

/** Tells her that money waits: at once, a week later, and then every 30 days. */
export async function remindOwner(context: Store, ownerId: string): Promise<void> {
  await ensureAccountRow(context.db, ownerId);
  await withOwner(context, ownerId, async ({ db, clock }, account) => {
    if (!account) return;
    const now = clock.now();
    const { reminders, remindedAt } = account;
    const pause = (reminders > 1 ? 30 : 7) * dayMs;
    if (remindedAt && now.getTime() - remindedAt.getTime() < pause) return;
    await updateAccount(db, ownerId, { reminders: reminders + 1, remindedAt: now });
    await enqueue(db, reminderMailJob, { ownerId, at: now.toISOString() }, { key: `remind:${ownerId}` });
  });
}
