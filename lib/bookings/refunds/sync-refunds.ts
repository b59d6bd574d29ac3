import { and, eq } from "drizzle-orm";
import type { StripeRefund } from "@/lib/payments/refunds";
import { raiseAlert, resolveAlert } from "../alerts/raise-alert";
import { findPayment } from "../checkout/payment-attempt";
import type { PaymentContext, Store } from "../context";
import { withBooking } from "../find-booking";
import { type BookingRow, type PaymentRow, payments, refunds } from "../tables";
import { advanceRefund, tagOf, updateRefund } from "./advance-refund";
import { addRefund, debitsFor, postDebt } from "./owe-refund";
import { listRefundable } from "./refundable";

/** Brings all refunds of one payment into line with Stripe, whoever made them. */
export async function syncRefunds(context: PaymentContext, paymentIntentId: string | null): Promise<void> {
  if (!paymentIntentId) return;
  const payment = await findPayment(context.db, eq(payments.paymentIntentId, paymentIntentId));
  if (!payment?.received) return;
  const atStripe = await context.payments.listRefunds({ paymentIntentId });

  await withBooking(context, payment.bookingId, async (store, booking) => {
    const ours = await refundsOf(store, payment);
    const unknown: StripeRefund[] = [];
    for (const theirs of atStripe) {
      const refund = ours.find((row) => row.stripeRefundId === theirs.id || tagOf(row) === theirs.tag);
      if (refund) await advanceRefund(store, booking, refund, theirs);
      else if (!theirs.tag && theirs.state !== "failed") unknown.push(theirs);
    }
    // Last, because one may be staff's answer to a failure that was only just recorded above.
    for (const theirs of unknown) await takeInDashboardRefund(store, booking, payment, theirs);
  });
}

/** It first pays off what we owed and could not send. Only the rest is a new loss to owner and platform. */
async function takeInDashboardRefund(
  store: Store,
  booking: BookingRow,
  payment: PaymentRow,
  theirs: StripeRefund,
) {
  const refundable = await listRefundable(store.db, booking.id);
  const available = refundable.find((rest) => rest.payment.id === payment.id)?.amount ?? 0;
  const owed = await refundsOf(store, payment);
  let fresh = theirs.amount;
  for (const status of ["failed", "queued"]) {
    for (const debt of owed.filter((row) => row.status === status)) {
      // A queued refund gives way only as far as the payment cannot bear both.
      const covered = Math.min(debt.amount, status === "failed" ? fresh : fresh - available);
      if (covered <= 0) continue;
      const amount = debt.amount - covered;
      await updateRefund(store, debt, { amount, status: amount === 0 ? "replaced" : debt.status });
      if (amount === 0) await resolveAlert(store, "refund_failed", debt.id);
      fresh -= covered;
    }
  }

  const refund = await addRefund(store, payment, {
    amount: theirs.amount,
    reason: "dashboard",
    borneBy: "shared",
  });
  await postDebt(store, booking, refund, debitsFor("shared", payment, { amount: fresh, available }));
  await advanceRefund(store, booking, refund, theirs);
  if (fresh > 0) {
    const details = { amount: theirs.amount, stripe_id: theirs.id };
    await raiseAlert(store, { kind: "dashboard_refund", key: theirs.id, bookingId: booking.id, details });
  }
}

const refundsOf = ({ db }: Store, { id, bookingId }: PaymentRow) =>
  db
    .select()
    .from(refunds)
    .where(and(eq(refunds.bookingId, bookingId), eq(refunds.paymentId, id)));
