import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { PaymentContext } from "@/lib/payments/context";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { findAccount, refreshReadiness, withOwner } from "./account/payout-account";
import { remindOwner } from "./account/remind-owner";
import { dividePayout, type Part } from "./divide-payout";
import { readReleased } from "./read-position";
import { schedulePayouts } from "./schedule";
import { type PayoutAccountRow, transfers } from "./tables";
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
    if (!account) return;
    const { parts } = await readDue(store, ownerId);
    await planTransfers(store, account, parts);
    for (const { paymentId } of parts) await queueTransfer(store.db, paymentId);
  });
}

/** Sets the parts of one payout aside. Call it under the owner's lock. */
export async function planTransfers(store: Store, account: PayoutAccountRow, parts: Part[]): Promise<void> {
  const { ownerId, stripeAccountId: destination } = account;
  if (!destination) return;
  const payout = { payoutId: randomUUID(), destination, ownerId };
  for (const part of parts) {
    const plan = { ...payout, ...part, status: "queued" as const, updatedAt: store.clock.now() };
    await store.db
      .insert(transfers)
      .values(plan)
      .onConflictDoUpdate({ target: transfers.paymentId, set: plan });
  }
}

async function readDue(store: Store, ownerId: string) {
  const now = store.clock.now();
  const { shares, debt, owed } = await readReleased(store, ownerId);
  const [payout] = schedulePayouts(shares, debt, now);
  return { owed, parts: payout && payout.at <= now ? dividePayout(payout.shares, debt) : [] };
}
