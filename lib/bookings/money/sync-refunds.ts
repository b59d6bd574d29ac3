import { randomUUID } from "node:crypto";
import { eq, inArray } from "drizzle-orm";
import { totalOf } from "@/lib/core/money";
import { advanceRefund, type RefundAnswer, tagOf } from "@/lib/payments/advance-refund";
import type { PaymentContext } from "@/lib/payments/context";
import { oweDashboardRefund } from "@/lib/payments/owe-refund";
import { findPayment } from "@/lib/payments/payments";
import { listRefunds, refundsOf, stateOf } from "@/lib/payments/refunds";
import { payments, type RefundRow, refunds } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import type { StripeRefund } from "@/lib/stripe/refunds";
import { withBooking } from "../find-booking";
import { queueMail } from "../mail/queue-mail";
import { recordEvent } from "../record-event";
import type { BookingRow } from "../tables";
import { recordRefundsOwed } from "./refund-booking";

/** Brings all refunds of one payment into line with Stripe, whoever made them. */
export async function syncRefunds(context: PaymentContext, paymentIntentId: string | null): Promise<void> {
  if (!paymentIntentId) return;
  const payment = await findPayment(context.db, eq(payments.paymentIntentId, paymentIntentId));
  if (!payment?.received) return;
  const atStripe = await context.stripe.listRefunds({ paymentIntentId });

  await withBooking(context, payment.bookingId, async (store, booking) => {
    const ours = await refundsOf(store, payment);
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
  });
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
  await announceRefunds(store, booking.id);
}

/**
 * Mails the driver what has become of her refunds. Each payment has its own, so the mail waits until none
 * is under way, and she gets one for them all. Call it under the booking's lock.
 */
export async function announceRefunds(store: Store, bookingId: string): Promise<void> {
  const all = await listRefunds(store.db, bookingId);
  if (all.some((refund) => stateOf(refund) === "pending")) return;

  const announce = async (announced: "refunded" | "delayed") => {
    const news = all.filter((refund) => stateOf(refund) === announced && refund.announced !== announced);
    const ids = news.map(({ id }) => id);
    if (ids.length > 0) await store.db.update(refunds).set({ announced }).where(inArray(refunds.id, ids));
    return totalOf(news);
  };
  const [amount, delayed] = [await announce("refunded"), await announce("delayed")];
  if (amount + delayed === 0) return;
  const kind = amount ? "refund" : "refund_delayed";
  await queueMail(store, { bookingId, kind, about: randomUUID(), amount });
}
