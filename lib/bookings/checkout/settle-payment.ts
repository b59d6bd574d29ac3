import { and, asc, inArray, lte } from "drizzle-orm";
import { AppError } from "@/lib/core/app-error";
import { minutesAfter } from "@/lib/core/brussels-time";
import type { PaymentContext } from "@/lib/payments/context";
import type { Payment } from "@/lib/payments/payments";
import {
  isHolding,
  isUnsettled,
  listPayments,
  reloadPayment,
  unsettledStatuses,
  updatePayment,
} from "@/lib/payments/payments";
import { payments } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import type { Session } from "@/lib/stripe/checkout-sessions";
import type { ChargeRequest } from "@/lib/stripe/saved-methods";
import { withBooking } from "../find-booking";
import { queueMail } from "../mail/queue-mail";
import { askToPay } from "../monthly/month-outcomes";
import { recordEvent } from "../record-event";
import type { BookingRow } from "../tables";
import { sessionMinutes } from "./collect-order";
import { endHold } from "./end-hold";
import { changeOf, type MailBySale, receiveMoney } from "./receive-money";

/** How long a space waits for a bank that has not answered. Money that comes later is late money. */
const processingMinutes = 24 * 60;

/**
 * Brings a payment into line with Stripe. The webhook, the return page and the sweeper all call this,
 * in any order and at once. `close` ends the hold before its deadline. Throws if Stripe cannot be read.
 */
export async function settlePayment(
  context: PaymentContext,
  payment: Payment,
  { close = false } = {},
): Promise<Payment> {
  if (payment.chargeRequest) return settleCharge(context, payment, payment.chargeRequest);
  if (!isUnsettled(payment)) return payment;
  const { stripe, clock } = context;
  const change = (apply: (store: Store, booking: BookingRow, current: Payment) => Promise<Payment>) =>
    withBooking(context, payment.bookingId, async (store, booking) => {
      const current = await reloadPayment(store.db, payment);
      return isUnsettled(current) ? apply(store, booking, current) : current;
    });

  if (!payment.sessionId) {
    if (!close && clock.now() < payment.checkAt) return payment;
    const result = await change(async (store, booking, current) =>
      current.sessionId ? current : endHold(store, booking, current, "expired"),
    );
    return result.sessionId ? settlePayment(context, result, { close }) : result;
  }

  let session: Session;
  try {
    session = await stripe.readSession(payment.sessionId);
    const isOver = close || payment.status === "lapsed" || clock.now() >= payment.holdUntil;
    if (session.state === "open" && isOver) session = await stripe.expireSession(session.id);
  } catch (error) {
    await change(lapseIfOverdue);
    throw error;
  }

  return change(async (store, booking, current) => {
    if (session.state === "paid")
      return receiveMoney(store, booking, current, { money: session, live: stripe.live });
    if (session.state === "expired") return endHold(store, booking, current, "expired");
    if (session.state === "declined") {
      // She finished paying and may have left, thinking that she has a space.
      const { order, id: about, amount } = current;
      const kind = declinedMails[order.kind] ?? "extension_declined";
      if (order.kind === "month") await askToPay(store, booking, order, { failure: "declined", about });
      else await queueMail(store, { bookingId: booking.id, kind, about, amount, ...changeOf(current) });
      return endHold(store, booking, current, "declined");
    }
    if (session.state === "processing" && current.status === "open") {
      await recordEvent(store, booking.id, "payment_processing");
      return updatePayment(store.db, current, { status: "processing", checkAt: clock.now() });
    }
    return lapseIfOverdue(store, booking, current);
  });
}

const declinedMails: MailBySale = { stay: "payment_declined", overstay: "overstay_declined" };

/** How often a debit under way is asked about, and how long a request that was given up may still be on its way. */
const chargeMinutes = 60;

/** The same for a saved method. Only an open payment is ever sent: after a stop, Stripe is merely asked about it. */
async function settleCharge(
  context: PaymentContext,
  known: Payment,
  request: ChargeRequest,
): Promise<Payment> {
  const { db, stripe, clock } = context;
  // Even one that was written off can turn out to have reached Stripe.
  const isOpenToNews = (payment: Payment) => isUnsettled(payment) || payment.status === "expired";
  const payment = await reloadPayment(db, known);
  if (!isOpenToNews(payment)) return payment;
  const charge = payment.paymentIntentId
    ? await stripe.readCharge(payment.paymentIntentId)
    : await (payment.status === "open" ? stripe.chargeSavedMethod(request) : stripe.findCharge(request));
  if (charge?.said)
    context.log.warn({ payment: payment.id, said: charge.said }, "Stripe refused to charge a saved method");

  return withBooking(context, payment.bookingId, async (store, booking) => {
    const current = await reloadPayment(store.db, payment);
    if (!isOpenToNews(current)) return current;
    const checkAt = minutesAfter(clock.now(), chargeMinutes);
    if (!charge) {
      // Looked for twice, with time between for a request that was in flight.
      const isFinal = current.holdUntil > current.createdAt && clock.now() >= current.holdUntil;
      const holdUntil = current.holdUntil > current.createdAt ? current.holdUntil : checkAt;
      return updatePayment(store.db, current, isFinal ? { status: "expired" } : { holdUntil, checkAt });
    }
    const { state, paymentIntentId, failure = "declined" } = charge;
    if (state === "paid") return receiveMoney(store, booking, current, { money: charge, live: stripe.live });
    if (state === "declined") {
      await askToPay(store, booking, current.order, { failure });
      return updatePayment(store.db, current, { status: "declined", paymentIntentId });
    }
    if (current.status === "open") await recordEvent(store, booking.id, "payment_processing");
    const status = isHolding(current) ? "processing" : "lapsed";
    return updatePayment(store.db, current, { status, paymentIntentId, checkAt });
  });
}

/** Nothing if it failed, for a caller who carries on with the last known state. */
export async function trySettlePayment(
  context: PaymentContext,
  payment: Payment,
): Promise<Payment | undefined> {
  try {
    return await settlePayment(context, payment);
  } catch (error) {
    context.log.warn({ err: error, payment: payment.id }, "A payment could not be settled yet");
    return undefined;
  }
}

/** Ends a hold to make way for a new one. If it turns out to be paid, it is confirmed instead. */
export function closeHold(context: PaymentContext, payment: Payment): Promise<Payment> {
  return settlePayment(context, payment, { close: true }).catch((cause) => {
    context.log.error({ err: cause, payment: payment.id }, "A hold could not be ended");
    throw new AppError("service_unavailable", "payments", { cause });
  });
}

/** Without Stripe's word, the space is held for as long as the session can be paid. */
async function lapseIfOverdue(store: Store, booking: BookingRow, payment: Payment): Promise<Payment> {
  const limit = minutesAfter(
    payment.createdAt,
    payment.status === "processing" ? processingMinutes : sessionMinutes,
  );
  return isHolding(payment) && store.clock.now() > limit
    ? endHold(store, booking, payment, "lapsed")
    : payment;
}

/** Keeps one sweep from exhausting the database pool or Stripe's rate limit. */
const atOnce = 5;

/** Ends overdue holds, and finds the payments whose webhooks were lost. */
export async function sweepPayments(context: PaymentContext): Promise<void> {
  const isDue = and(inArray(payments.status, unsettledStatuses), lte(payments.checkAt, context.clock.now()));
  const due = await listPayments(context.db, isDue, asc(payments.checkAt));
  for (let start = 0; start < due.length; start += atOnce) {
    await Promise.all(due.slice(start, start + atOnce).map((payment) => trySettlePayment(context, payment)));
  }
}
