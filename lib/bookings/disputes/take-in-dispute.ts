import { eq } from "drizzle-orm";
import type { Cents } from "@/lib/core/money";
import { type Entry, postEntry } from "@/lib/ledger/post-entry";
import type { StripeDispute } from "@/lib/payments/disputes";
import { raiseAlert, resolveAlert } from "../alerts/raise-alert";
import { findPayment } from "../checkout/payment-attempt";
import type { PaymentContext, Store } from "../context";
import { withBooking } from "../find-booking";
import { recordEvent } from "../record-event";
import { debitsFor, oweRefund } from "../refunds/owe-refund";
import { payOffDebts, refundsOf } from "../refunds/pay-off-debts";
import { totalOf } from "../refunds/refund-summary";
import { readRefundable } from "../refunds/refundable";
import { startNextAttempt } from "../refunds/retry-refund";
import { syncRefunds } from "../refunds/sync-refunds";
import { disputes, type PaymentRow, payments } from "../tables";
import { wasCancelledWithRefund } from "../terms";

/** Records a dispute as Stripe now reports it. While it is open, the owner's share is frozen. */
export async function takeInDispute(context: PaymentContext, theirs: StripeDispute): Promise<void> {
  const { id, paymentIntentId, amount, reason, state } = theirs;
  if (!paymentIntentId) return;
  const payment = await findPayment(context.db, eq(payments.paymentIntentId, paymentIntentId));
  if (!payment?.received) return;
  // Who bears a loss depends on which refunds went through, and their events may have been lost.
  if (state === "lost") await syncRefunds(context, paymentIntentId);

  await withBooking(context, payment.bookingId, async (store, booking) => {
    const { db } = store;
    const now = store.clock.now();
    const bookingId = booking.id;
    const [known] = await db.select().from(disputes).where(eq(disputes.id, id));
    // A verdict is final, whatever an older answer from Stripe says.
    if (known && known.status !== "open") return;

    const withdrawn = theirs.withdrawn || known?.withdrawn === true;
    const entry = { subject: id, bookingId, ownerId: booking.ownerId };
    if (withdrawn)
      await postEntry(store, {
        ...entry,
        kind: "dispute_opened",
        amounts: { disputed: amount, stripe: -amount },
      });
    if (withdrawn && state === "won") {
      await postEntry(store, {
        ...entry,
        kind: "dispute_won",
        amounts: { stripe: amount, disputed: -amount },
      });
    }
    if (state === "lost") {
      await postEntry(store, {
        ...entry,
        kind: "dispute_lost",
        amounts: await lossOf(store, payment, amount),
      });
    }

    const progress = { status: state, withdrawn, closedAt: state === "open" ? null : now };
    await db
      .insert(disputes)
      .values({ id, bookingId, paymentId: payment.id, amount, reason, openedAt: now, ...progress })
      .onConflictDoUpdate({ target: disputes.id, set: progress });
    const details = { amount, stripe_id: id, cause: reason };
    await recordEvent(store, bookingId, `dispute_${state}`, details, id);
    if (!known) await raiseAlert(store, { kind: "dispute", key: id, bookingId, details });
    if (state === "open") return;
    await resolveAlert(store, "dispute", id);

    // Stripe refused refunds while the bank was holding the money, and a cancellation promised none of it.
    for (const refund of state === "won" ? await refundsOf(store, payment) : []) {
      if (refund.failure === "charge_disputed") await startNextAttempt(store, refund);
    }
    if (wasCancelledWithRefund(booking)) {
      await oweRefund(store, booking, {
        amount: await readRefundable(db, bookingId),
        reason: "cancelled",
        borneBy: "shared",
      });
    }
  });
}

/** Owner and platform give up what they still had of the payment, and the platform bears any more. */
async function lossOf(store: Store, payment: PaymentRow, amount: Cents): Promise<Entry["amounts"]> {
  const available = payment.received - totalOf(await refundsOf(store, payment));
  const owed = await payOffDebts(store, payment, { amount, available });
  const shared = Math.min(amount - owed, available);
  return {
    ...debitsFor("shared", payment, { amount: shared, available }),
    owed_to_guests: owed,
    goodwill: amount - owed - shared,
    disputed: -amount,
  };
}
