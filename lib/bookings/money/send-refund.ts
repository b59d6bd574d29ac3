import { and, eq, inArray, lte } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "@/lib/core/actor";
import { requireStaff } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { minutesAfter } from "@/lib/core/brussels-time";
import { parseInput } from "@/lib/core/input";
import { failedForNow, type RefundAnswer, startNextAttempt, tagOf } from "@/lib/payments/advance-refund";
import type { PaymentContext } from "@/lib/payments/context";
import { queueRefundJob } from "@/lib/payments/owe-refund";
import { reloadPayment } from "@/lib/payments/payments";
import { findRefund } from "@/lib/payments/refunds";
import { payments, type RefundRow, refunds } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import { withBooking } from "../find-booking";
import { recordEvent } from "../record-event";
import { recordRefundAnswer, syncRefunds } from "./sync-refunds";

/** A job. It throws while the outcome is unknown, and running it again never refunds twice. */
export async function sendRefund(context: PaymentContext, { refundId }: { refundId: string }): Promise<void> {
  const queued = await findRefund(context, refundId);
  if (queued?.status !== "queued") return;
  const { paymentIntentId } = await reloadPayment(context.db, { id: queued.paymentId });
  if (!paymentIntentId) throw new Error(`Refund ${refundId} has no payment to go back to`);

  // Stripe forgets an idempotency key after a day, so look for an earlier try before making another.
  await syncRefunds(context, paymentIntentId);
  const refund = await findRefund(context, refundId);
  if (refund?.status !== "queued") return;

  const tag = tagOf(refund);
  const reply = await context.stripe.createRefund({ tag, paymentIntentId, amount: refund.amount });
  const answer: RefundAnswer =
    "declined" in reply ? { id: null, state: "failed", failure: reply.declined, said: reply.said } : reply;
  await withBooking(context, refund.bookingId, async (store, booking) => {
    const current = await findRefund(store, refundId);
    const stillOpen = current && tagOf(current) === tag && (answer.id || current.status === "queued");
    if (stillOpen) await recordRefundAnswer(store, booking, current, answer);
  });
}

/** Follows up the refunds that no job or webhook has finished. */
export async function sweepRefunds(context: PaymentContext): Promise<void> {
  const { db, clock, log } = context;
  const waiting = await db
    .select({ refund: refunds, paymentIntentId: payments.paymentIntentId })
    .from(refunds)
    .innerJoin(payments, eq(payments.id, refunds.paymentId))
    .where(
      and(
        inArray(refunds.status, ["queued", "pending", "failed"]),
        lte(refunds.updatedAt, minutesAfter(clock.now(), -30)),
      ),
    );
  for (const { refund, paymentIntentId } of waiting) {
    if (refund.status === "queued") await queueRefundJob(db, refund.id);
    else if (refund.status === "pending") {
      await syncRefunds(context, paymentIntentId).catch((error) =>
        log.warn({ err: error, refund: refund.id }, "A refund could not be checked yet"),
      );
    } else if (failedForNow(refund)) await retryIfFailed(context, refund);
  }
}

/** Finance tries a failed refund again. Asking twice starts one attempt. */
export async function retryRefund(
  context: Store,
  input: { actor: Actor; refund_id: unknown },
): Promise<void> {
  requireStaff(input.actor, "finance");
  const refund = await findRefund(context, parseInput(z.object({ refund_id: z.uuid() }), input).refund_id);
  if (!refund) throw new AppError("not_found", "general");
  await retryIfFailed(context, refund);
}

function retryIfFailed(context: Store, { id, bookingId }: RefundRow): Promise<void> {
  return withBooking(context, bookingId, async (store) => {
    const refund = await findRefund(store, id);
    if (refund?.status !== "failed") return;
    await startNextAttempt(store, refund);
    await recordEvent(store, bookingId, "refund_retried", { amount: refund.amount });
  });
}
