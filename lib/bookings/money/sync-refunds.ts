import { eq } from "drizzle-orm";
import { advanceRefund, type RefundAnswer, tagOf } from "@/lib/payments/advance-refund";
import type { PaymentContext } from "@/lib/payments/context";
import { listWrittenOff, setOffAgainstLosses } from "@/lib/payments/disputes";
import { oweDashboardRefund } from "@/lib/payments/owe-refund";
import { findPayment, type Payment, reloadPayment } from "@/lib/payments/payments";
import { refundsOf } from "@/lib/payments/refunds";
import { payments, type RefundRow } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import type { StripeRefund } from "@/lib/stripe/refunds";
import { withBooking } from "../find-booking";
import { queueMail } from "../mail/queue-mail";
import { recordEvent } from "../record-event";
import type { BookingRow } from "../tables";
import { announceRefunds } from "./announce-refunds";
import { recordDispute } from "./record-dispute";
import { recordRefundsOwed } from "./refund-booking";

/** Brings all refunds of one payment into line with Stripe, whoever made them. */
export async function syncRefunds(context: PaymentContext, paymentIntentId: string | null): Promise<void> {
  if (!paymentIntentId) return;
  const payment = await findPayment(context.db, eq(payments.paymentIntentId, paymentIntentId));
  if (!payment?.received) return;
  const retries = countRetries(await refundsOf(context, payment));
  const atStripe = await context.stripe.listRefunds({ paymentIntentId });
  if (atStripe.some(({ tag }) => !tag)) await recordWonAppeals(context, payment);

  const isDone = await withBooking(context, payment.bookingId, async (store, booking) => {
    const ours = await refundsOf(store, payment);
    // A retry forgets Stripe's id, so in an older list a refund from the dashboard would pass for a new one.
    if (countRetries(ours) !== retries) return false;
    const fromDashboard: StripeRefund[] = [];
    for (const theirs of atStripe) {
      const refund = ours.find((row) => row.stripeRefundId === theirs.id || tagOf(row) === theirs.tag);
      if (refund) await recordRefundAnswer(store, booking, refund, theirs);
      else if (!theirs.tag && theirs.state !== "failed") fromDashboard.push(theirs);
    }
    // Last, because one may be staff's answer to a failure that was only just recorded above.
    for (const theirs of fromDashboard) {
      const { refund, fromOwner } = await oweDashboardRefund(store, booking, payment, theirs);
      await recordRefundsOwed(store, [refund]);
      await recordRefundAnswer(store, booking, refund, theirs);
      if (fromOwner)
        await queueMail(store, { bookingId: booking.id, kind: "owner_refund", about: theirs.id });
    }
    return true;
  });
  if (!isDone) await syncRefunds(context, paymentIntentId);
}

const countRetries = (refunds: RefundRow[]) => refunds.reduce((sum, { attempt }) => sum + attempt - 1, 0);

/** A won appeal brings back the debts that its loss had settled, and a refund from the dashboard must find them. */
async function recordWonAppeals(context: PaymentContext, payment: Payment): Promise<void> {
  for (const before of await listWrittenOff(context, payment)) {
    const theirs = await context.stripe.readDispute(before.id);
    if (theirs.state === "won" && !(await recordDispute(context, payment, { before, theirs })))
      return recordWonAppeals(context, payment);
  }
}

/** Call it under the booking's lock. */
export async function recordRefundAnswer(
  store: Store,
  booking: BookingRow,
  refund: RefundRow,
  answer: RefundAnswer,
): Promise<void> {
  const news = await advanceRefund(store, booking, refund, answer);
  if (!news) return;
  if (answer.state !== "pending") await recordEvent(store, booking.id, `refund_${answer.state}`, news);
  if (answer.state === "failed")
    await setOffAgainstLosses(
      store,
      booking,
      await reloadPayment(store.db, { id: refund.paymentId }),
      refund,
    );
  await announceRefunds(store, booking.id);
}
