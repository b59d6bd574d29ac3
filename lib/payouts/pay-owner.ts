import { randomUUID } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { dayMs } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import type { PaymentContext } from "@/lib/payments/context";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { arePayoutsHeld } from "@/lib/tax/payout-hold";
import { ensureAccountRow, findAccount, refreshReadiness, updateAccount, withOwner } from "./payout-account";
import type { OpenShare } from "./read-position";
import { listReleased, readReleased } from "./read-position";
import { reopenCharges } from "./reopen-charges";
import { type Share, schedulePayouts } from "./schedule";
import { findTransfer, queueTransfer, sendTransfer, updateTransfer } from "./send-transfer";
import type { PayoutAccountRow, TransferRow } from "./tables";
import { transfers } from "./tables";

export const payOwnerJob = defineJob("pay-owner", z.object({ ownerId: z.string() }));

export const queuePayOwner = (db: Database, ownerId: string) =>
  enqueue(db, payOwnerJob, { ownerId }, { key: `pay:${ownerId}` });

export const reminderMailJob = defineJob(
  "mail-payout-reminder",
  z.object({ ownerId: z.string(), at: z.iso.datetime() }),
);

/** Releases what is due to an owner, or reminds her that it cannot reach her. */
export async function payOwner(context: PaymentContext, { ownerId }: { ownerId: string }): Promise<void> {
  let released = await readReleased(context, ownerId);
  if (released.surplus > 0) {
    await withOwner(context, ownerId, (store) => reopenCharges(store, ownerId));
    released = await readReleased(context, ownerId);
  }
  if (released.owed <= 0) return;
  const due = await findDue(context, ownerId, released);
  if (due.length === 0 && (await findAccount(context.db, ownerId))?.readiness === "ready") return;

  const readiness = await refreshReadiness(context, ownerId);
  if (readiness === "incomplete") await remindOwner(context, ownerId);
  if (readiness !== "ready") return;

  await withOwner(context, ownerId, async (store, account) => {
    if (!account) return;
    const listed = await listReleased(store, ownerId);
    const parts = dividePayout(await findDue(store, ownerId, listed), listed.debt);
    await planTransfers(store, account, parts);
    for (const { paymentId } of parts) await queueTransfer(store.db, paymentId);
  });
}

/**
 * Sends a leaving owner all that is released, however little, and waits for Stripe's answers. It queues no
 * jobs, which would race it: the sweep follows up whatever an outage leaves.
 */
export async function payOffOwner(context: PaymentContext, ownerId: string): Promise<void> {
  if ((await refreshReadiness(context, ownerId)) !== "ready") return;
  const unsent = await withOwner(context, ownerId, async (store, account) => {
    await reopenCharges(store, ownerId);
    const { shares, debt, owed } = await listReleased(store, ownerId);
    if (account && owed > 0) await planTransfers(store, account, dividePayout(shares, debt));
    return store.db
      .select({ paymentId: transfers.paymentId })
      .from(transfers)
      .where(and(eq(transfers.ownerId, ownerId), eq(transfers.status, "queued")));
  });
  for (const transfer of unsent) await sendTransfer(context, transfer);
}

type Part = Pick<TransferRow, "paymentId" | "bookingId" | "month" | "amount" | "netted">;

/** Sets the parts of one payout aside. Call it under the owner's lock. */
async function planTransfers(store: Store, account: PayoutAccountRow, parts: Part[]): Promise<void> {
  const { ownerId, stripeAccountId: destination } = account;
  if (!destination) return;
  const payout = { payoutId: randomUUID(), destination, ownerId };
  for (const part of parts) {
    const plan = { ...payout, ...part, status: "queued" as const, updatedAt: store.clock.now() };
    const unpaid = await findTransfer(store, part.paymentId);
    await (unpaid ? updateTransfer(store, unpaid, plan) : store.db.insert(transfers).values(plan));
  }
}

async function findDue<Due extends Share>(
  store: Store,
  ownerId: string,
  { shares, debt }: { shares: Due[]; debt: Cents },
): Promise<Due[]> {
  const now = store.clock.now();
  const [payout] = schedulePayouts(shares, debt, now);
  return payout && payout.at <= now && !(await arePayoutsHeld(store, ownerId)) ? payout.shares : [];
}

/** One transfer per charge. The oldest charges make up for the debt, so some may have nothing left to send. */
function dividePayout(shares: OpenShare[], debt: Cents): Part[] {
  const parts: Part[] = [];
  let toNet = debt;
  for (const { bookingId, month, amount, charges } of shares) {
    let left = amount;
    for (const { paymentId, share } of charges) {
      const carried = Math.min(left, share);
      const netted = Math.min(toNet, carried);
      if (carried > 0) parts.push({ paymentId, bookingId, month, amount: carried - netted, netted });
      left -= carried;
      toNet -= netted;
    }
  }
  return parts;
}

/** Tells her that money waits: at once, a week later, and then every 30 days. */
async function remindOwner(context: Store, ownerId: string): Promise<void> {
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
