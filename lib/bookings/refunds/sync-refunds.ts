import { eq } from "drizzle-orm";
import type { PaymentContext } from "@/lib/payments/context";
import { readBalances } from "@/lib/payments/ledger";
import type { PaymentRow } from "@/lib/payments/tables";
import { payments } from "@/lib/payments/tables";
import { raiseAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import type { StripeRefund } from "@/lib/stripe/refunds";
import { findPayment } from "../checkout/payment-attempt";
import { withBooking } from "../find-booking";
import { queueMail } from "../mail/queue-mail";
import type { BookingRow } from "../tables";
import { advanceRefund, tagOf } from "./advance-refund";
import { addRefund, debitsFor, postDebt } from "./owe-refund";
import { payOffDebts, refundsOf } from "./pay-off-debts";
import { readKept } from "./refundable";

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

/** What does not pay off a debt is a new loss, which owner and platform share. */
async function takeInDashboardRefund(
  store: Store,
  booking: BookingRow,
  payment: PaymentRow,
  theirs: StripeRefund,
) {
  const available = await readKept(store.db, payment);
  const held = await readBalances(store.db, { bookingId: booking.id, beforeTransfers: true });
  const fresh = theirs.amount - (await payOffDebts(store, payment, { amount: theirs.amount, available }));
  const refund = await addRefund(store, payment, {
    amount: theirs.amount,
    reason: "dashboard",
    borneBy: "shared",
  });
  const debits = debitsFor("shared", payment, { amount: fresh, available, held });
  await postDebt(store, booking, refund, debits);
  await advanceRefund(store, booking, refund, theirs);
  if (fresh > 0) {
    const details = { amount: theirs.amount, stripe_id: theirs.id };
    await raiseAlert(store, { kind: "dashboard_refund", key: theirs.id, bookingId: booking.id, details });
  }
  if (debits.owed_to_owners)
    await queueMail(store, { bookingId: booking.id, kind: "owner_refund", about: theirs.id });
}
