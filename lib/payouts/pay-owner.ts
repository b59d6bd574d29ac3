import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { PaymentContext, Store } from "@/lib/bookings/context";
import type { Database } from "@/lib/platform/database";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { findAccount, refreshReadiness, withOwner } from "./account/payout-account";
import { remindOwner } from "./account/remind-owner";
import { dividePayout } from "./divide-payout";
import { readReleased } from "./read-position";
import { schedulePayouts } from "./schedule";
import { transfers } from "./tables";
import { queueTransfer } from "./transfers/send-transfer";

export const payOwnerJob = defineJob("pay-owner", z.object({ ownerId: z.string() }));

export const queuePayOwner = (db: Database, ownerId: string) =>
  enqueue(db, payOwnerJob, { ownerId }, { key: `pay:${ownerId}` });

/** Releases what is due to an owner, or reminds her that it cannot reach her. */
export async function payOwner(context: PaymentContext, { ownerId }: { ownerId: string }): Promise<void> {
  const { owed, parts } = await readDue(context, ownerId);
  if (owed <= 0) return;
  if (parts.length === 0 && (await findAccount(context.db, ownerId))?.readiness === "ready") return;

  const readiness = await refreshReadiness(context, ownerId);
  if (readiness === "incomplete") await remindOwner(context, ownerId);
  if (readiness !== "ready") return;

  await withOwner(context, ownerId, async (store, account) => {
    if (!account?.stripeAccountId) return;
    const payout = { payoutId: randomUUID(), destination: account.stripeAccountId, ownerId };
    for (const part of (await readDue(store, ownerId)).parts) {
      const plan = { ...payout, ...part, status: "queued" as const, updatedAt: store.clock.now() };
      await store.db
        .insert(transfers)
        .values(plan)
        .onConflictDoUpdate({ target: transfers.paymentId, set: plan });
      await queueTransfer(store.db, part.paymentId);
    }
  });
}

async function readDue(store: Store, ownerId: string) {
  const now = store.clock.now();
  const { shares, debt, owed } = await readReleased(store, ownerId);
  const [payout] = schedulePayouts(shares, debt, now);
  return { owed, parts: payout && payout.at <= now ? dividePayout(payout.shares, debt) : [] };
}
