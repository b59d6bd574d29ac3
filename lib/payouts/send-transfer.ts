import { and, desc, eq } from "drizzle-orm";
import { z } from "zod";
import { isShareFrozen } from "@/lib/bookings/is-share-frozen";
import { recordEvent } from "@/lib/bookings/record-event";
import { bookings } from "@/lib/bookings/tables";
import type { Cents } from "@/lib/core/money";
import type { PaymentContext } from "@/lib/payments/context";
import { postEntry } from "@/lib/payments/ledger";
import { payments } from "@/lib/payments/tables";
import { raiseAlert, resolveAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { defineJob, enqueue } from "@/lib/platform/queue";
import type { Decline } from "@/lib/stripe/stripe-client";
import { arePayoutsHeld } from "@/lib/tax/payout-hold";
import { refreshReadiness, withOwner } from "./payout-account";
import { readPosition } from "./read-position";
import type { TransferRow } from "./tables";
import { transfers } from "./tables";

export const transferJob = defineJob("send-transfer", z.object({ paymentId: z.uuid() }));

export const payoutMailJob = defineJob("mail-payout", z.object({ payoutId: z.uuid() }));

export const queueTransfer = (db: Database, paymentId: string) =>
  enqueue(db, transferJob, { paymentId }, { key: `transfer:${paymentId}` });

/** A job. It throws while the outcome is unknown, and running it again never pays twice. */
export async function sendTransfer(
  context: PaymentContext,
  { paymentId }: { paymentId: string },
): Promise<void> {
  const [row] = await context.db
    .select({ transfer: transfers, chargeId: payments.chargeId, bookingReference: bookings.reference })
    .from(transfers)
    .innerJoin(payments, eq(payments.id, transfers.paymentId))
    .innerJoin(bookings, eq(bookings.id, transfers.bookingId))
    .where(and(eq(transfers.paymentId, paymentId), eq(transfers.status, "queued")));
  if (!row) return;
  const { transfer, chargeId, bookingReference } = row;
  if (!chargeId) throw new Error(`Payment ${paymentId} has no charge to transfer from`);

  // Stripe forgets an idempotency key after a day, so look for an earlier try before making another.
  const made = await context.stripe.listTransfers({ bookingReference });
  const earlier = made.find((theirs) => theirs.paymentId === paymentId && theirs.round === transfer.round);
  if (earlier) return recordOutcome(context, transfer, earlier);
  if (!(await stillHolds(context, transfer))) return recordOutcome(context, transfer, "postponed");
  if (transfer.amount === 0) return recordOutcome(context, transfer, { id: null, amount: 0 });

  const reply = await context.stripe.createTransfer({ ...transfer, chargeId, bookingReference });
  await recordOutcome(context, transfer, reply);
}

/** Since it was planned, a dispute or a hold may have begun, or a refund may have made it too much. */
async function stillHolds(
  context: PaymentContext,
  { ownerId, bookingId, month }: TransferRow,
): Promise<boolean> {
  return (
    (await refreshReadiness(context, ownerId)) === "ready" &&
    (await readPosition(context, ownerId)).debt === 0 &&
    !(await arePayoutsHeld(context, ownerId)) &&
    !(await isShareFrozen(context.db, bookingId, month))
  );
}

type Made = { id: string | null; amount: Cents };
type Outcome = Made | Decline | "postponed";

/** Without a `round`, the last. */
export async function findTransfer(
  { db }: Store,
  paymentId: string,
  round?: number,
): Promise<TransferRow | undefined> {
  const [transfer] = await db
    .select()
    .from(transfers)
    .where(and(eq(transfers.paymentId, paymentId), round ? eq(transfers.round, round) : undefined))
    .orderBy(desc(transfers.round));
  return transfer;
}

export async function updateTransfer(
  store: Store,
  { paymentId, round }: TransferRow,
  changes: Partial<TransferRow>,
) {
  await store.db
    .update(transfers)
    .set({ ...changes, updatedAt: store.clock.now() })
    .where(and(eq(transfers.paymentId, paymentId), eq(transfers.round, round)));
}

/** Money that has moved is always booked. Any other outcome counts only for the plan that was `tried`. */
export function recordOutcome(context: Store, tried: TransferRow, outcome: Outcome): Promise<void> {
  return withOwner(context, tried.ownerId, async (store) => {
    const transfer = await findTransfer(store, tried.paymentId, tried.round);
    if (!transfer || transfer.status === "paid") return;

    if (outcome !== "postponed" && "id" in outcome) await markPaid(store, transfer, outcome);
    else if (transfer.status !== "queued" || transfer.payoutId !== tried.payoutId) return;
    else if (outcome === "postponed") await updateTransfer(store, transfer, { status: "postponed" });
    else await markFailed(store, transfer, outcome);

    const { payoutId } = transfer;
    const unfinished = and(eq(transfers.payoutId, payoutId), eq(transfers.status, "queued"));
    if ((await store.db.$count(transfers, unfinished)) === 0)
      await enqueue(store.db, payoutMailJob, { payoutId }, { key: `payout:${payoutId}` });
  });
}

async function markPaid(store: Store, transfer: TransferRow, { id, amount }: Made): Promise<void> {
  const { paymentId, round, bookingId, ownerId, month } = transfer;
  // Stripe may hold an earlier plan's amount. What it paid beyond this one was not kept back.
  const netted = Math.max(0, transfer.netted + transfer.amount - amount);
  await updateTransfer(store, transfer, {
    status: "paid",
    stripeTransferId: id,
    amount,
    netted,
    failure: null,
  });
  await postEntry(store, {
    kind: "transfer",
    subject: round === 1 ? paymentId : `${paymentId}:${round}`,
    bookingId,
    ownerId,
    month,
    amounts: { owed_to_owners: amount, stripe: -amount },
  });
  await recordEvent(store, bookingId, "transfer_paid", { amount, netted, stripe_id: id });
  await resolveAlert(store, "transfer_failed", paymentId);
}

async function markFailed(
  store: Store,
  transfer: TransferRow,
  { declined: failure, said }: Decline,
): Promise<void> {
  const { paymentId, bookingId, amount, attempt } = transfer;
  await updateTransfer(store, transfer, { status: "failed", failure, attempt: attempt + 1 });
  const details = { amount, cause: failure, said };
  await recordEvent(store, bookingId, "transfer_failed", details, `${paymentId}:${failure}`);
  await raiseAlert(store, { kind: "transfer_failed", key: paymentId, bookingId, details });
}
