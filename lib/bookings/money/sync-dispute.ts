import { eq } from "drizzle-orm";
import type { PaymentContext } from "@/lib/payments/context";
import { advanceDispute, findDispute } from "@/lib/payments/disputes";
import { findPayment } from "@/lib/payments/payments";
import { payments } from "@/lib/payments/tables";
import { withBooking } from "../find-booking";
import { queueMail } from "../mail/queue-mail";
import { answerDispute } from "../monthly/lost-method";
import { recordEvent } from "../record-event";
import { wasCancelledWithRefund } from "../terms";
import { recordRefundsOwed, refundInFull } from "./refund-booking";
import { announceRefunds, syncRefunds } from "./sync-refunds";

/** Brings a dispute into line with Stripe. While it is open, the owner's share is frozen. */
export async function syncDispute(context: PaymentContext, id: string): Promise<void> {
  const before = await findDispute(context, id);
  const theirs = await context.stripe.readDispute(id);
  const { paymentIntentId, state } = theirs;
  if (!paymentIntentId) return;
  const payment = await findPayment(context.db, eq(payments.paymentIntentId, paymentIntentId));
  if (!payment?.received) return;
  // Who bears a loss depends on which refunds went through, and their events may have been lost.
  if (state === "lost") await syncRefunds(context, paymentIntentId);

  const { bookingId } = payment;
  const isRecorded = await withBooking(context, bookingId, async (store, booking) => {
    // After an appeal any state can follow any other, so only an answer asked for after the last one counts.
    const known = await findDispute(store, id);
    if (known?.revision !== before?.revision) return false;

    const change = await advanceDispute(store, booking, payment, { known, theirs });
    await recordRefundsOwed(store, change.owedAgain);
    if (change.news) await recordEvent(store, bookingId, `dispute_${state}`, change.news);
    if (change.news && state !== "won") await answerDispute(store, booking, payment);
    if (!change.news || state === "open") return true;

    for (const { amount } of change.retried)
      await recordEvent(store, bookingId, "refund_retried", { amount });
    // A cancellation had to leave the part that the bank was holding.
    if (wasCancelledWithRefund(booking)) await refundInFull(store, booking);
    await announceRefunds(store, bookingId);
    if (booking.confirmedAt) {
      await queueMail(store, { bookingId, kind: "dispute_outcome", about: change.subject });
      await queueMail(store, { bookingId, kind: "owner_dispute_outcome", about: change.subject });
    }
    return true;
  });
  if (!isRecorded) await syncDispute(context, id);
}
