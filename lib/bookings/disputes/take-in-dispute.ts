import { eq } from "drizzle-orm";
import type { PaymentContext } from "@/lib/payments/context";
import { postEntry } from "@/lib/payments/ledger";
import type { DisputeRow, PaymentRow } from "@/lib/payments/tables";
import { disputes, payments } from "@/lib/payments/tables";
import { raiseAlert, resolveAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import type { StripeDispute } from "@/lib/stripe/disputes";
import { findPayment } from "../checkout/payment-attempt";
import { withBooking } from "../find-booking";
import { queueMail } from "../mail/queue-mail";
import { recordEvent } from "../record-event";
import { announceRefunds } from "../refunds/announce-refunds";
import { refundsOf } from "../refunds/pay-off-debts";
import { refundInFull } from "../refunds/refund-in-full";
import { lostTo } from "../refunds/refundable";
import { startNextAttempt } from "../refunds/retry-refund";
import { syncRefunds } from "../refunds/sync-refunds";
import type { BookingRow } from "../tables";
import { wasCancelledWithRefund } from "../terms";
import { bookLoss } from "./book-loss";

const failuresByDispute = ["charge_disputed", "charge_for_pending_refund_disputed"];

/** Records a dispute as Stripe now reports it. While it is open, the owner's share is frozen. */
export async function takeInDispute(context: PaymentContext, id: string): Promise<void> {
  const before = await findDispute(context, id);
  const theirs = await context.payments.readDispute(id);
  const { paymentIntentId } = theirs;
  if (!paymentIntentId) return;
  const payment = await findPayment(context.db, eq(payments.paymentIntentId, paymentIntentId));
  if (!payment?.received) return;
  // Who bears a loss depends on which refunds went through, and their events may have been lost.
  if (theirs.state === "lost") await syncRefunds(context, paymentIntentId);

  const isRecorded = await withBooking(context, payment.bookingId, async (store, booking) => {
    // After an appeal any state can follow any other, so only an answer asked for after the last one counts.
    const known = await findDispute(store, id);
    if (known?.revision !== before?.revision) return false;
    await record(store, booking, payment, { known, theirs });
    return true;
  });
  if (!isRecorded) await takeInDispute(context, id);
}

async function findDispute({ db }: Store, id: string): Promise<DisputeRow | undefined> {
  const [dispute] = await db.select().from(disputes).where(eq(disputes.id, id));
  return dispute;
}

async function record(
  store: Store,
  booking: BookingRow,
  payment: PaymentRow,
  { known, theirs }: { known: DisputeRow | undefined; theirs: StripeDispute },
): Promise<void> {
  const { id, amount, reason, state, taken } = theirs;
  const now = store.clock.now();
  const bookingId = booking.id;
  const dispute: DisputeRow = {
    ...(known ?? { id, bookingId, paymentId: payment.id, reason, loss: {}, openedAt: now }),
    amount,
    taken,
    status: state,
    revision: (known?.revision ?? 0) + 1,
    closedAt: state === "open" ? null : (known?.closedAt ?? now),
  };
  await store.db.insert(disputes).values(dispute).onConflictDoUpdate({ target: disputes.id, set: dispute });

  const subject = `${id}.${dispute.revision}`;
  const moved = taken - (known?.taken ?? 0);
  await postEntry(store, {
    kind: moved > 0 ? "dispute_opened" : "dispute_won",
    subject,
    bookingId,
    ownerId: booking.ownerId,
    amounts: { disputed: moved, stripe: -moved },
  });
  // A loss stays in the books during an appeal, as far as the bank keeps the money.
  const lost = state === "open" ? Math.min(lostTo(dispute), taken) : taken;
  const isNewLoss = lost !== lostTo(dispute);
  if (isNewLoss) await bookLoss(store, { booking, payment, dispute, amount: lost });
  if (state === known?.status && (state === "open" || !isNewLoss)) return;

  const details = { amount: state === "lost" ? lost : amount, stripe_id: id, cause: reason };
  await recordEvent(store, bookingId, `dispute_${state}`, details);
  if (!known || state === "open") await raiseAlert(store, { kind: "dispute", key: id, bookingId, details });
  if (state === "open") return;

  await resolveAlert(store, "dispute", id);
  await resumeRefunds(store, booking, payment, state);
  if (!booking.confirmedAt) return;
  await queueMail(store, { bookingId, kind: "dispute_outcome", about: subject });
  await queueMail(store, { bookingId, kind: "owner_dispute_outcome", about: subject });
}

/** Stripe refused refunds while the bank was holding the money, and a cancellation had to leave that part. */
async function resumeRefunds(
  store: Store,
  booking: BookingRow,
  payment: PaymentRow,
  verdict: "won" | "lost",
) {
  const bookingId = booking.id;
  for (const refund of await refundsOf(store, payment)) {
    const { id, status, amount, failure } = refund;
    if (status !== "failed" || !failuresByDispute.includes(failure ?? "")) continue;
    if (verdict === "won") await startNextAttempt(store, refund);
    else
      await raiseAlert(store, {
        kind: "refund_failed",
        key: id,
        bookingId,
        details: { amount, cause: failure },
      });
  }
  if (wasCancelledWithRefund(booking)) await refundInFull(store, booking);
  await announceRefunds(store, bookingId);
}
