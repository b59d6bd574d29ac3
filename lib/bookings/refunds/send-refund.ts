import type { PaymentContext } from "@/lib/payments/context";
import { reloadPayment } from "../checkout/payment-attempt";
import { withBooking } from "../find-booking";
import { advanceRefund, findRefund, type Outcome, tagOf } from "./advance-refund";
import { syncRefunds } from "./sync-refunds";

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
  const reply = await context.payments.createRefund({ tag, paymentIntentId, amount: refund.amount });
  const outcome: Outcome =
    "declined" in reply ? { id: null, state: "failed", failure: reply.declined, said: reply.said } : reply;
  await withBooking(context, refund.bookingId, async (store, booking) => {
    const current = await findRefund(store, refundId);
    const stillOpen = current && tagOf(current) === tag && (outcome.id || current.status === "queued");
    if (stillOpen) await advanceRefund(store, booking, current, outcome);
  });
}
