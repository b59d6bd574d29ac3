import { and, asc, eq, inArray, lte, ne } from "drizzle-orm";
import { AppError, isAppError } from "@/lib/core/app-error";
import { minutesAfter } from "@/lib/core/brussels-time";
import { currency } from "@/lib/core/money";
import { periodOf } from "@/lib/core/stay";
import { spots } from "@/lib/listings/tables";
import type { PaymentContext } from "@/lib/payments/context";
import type { Entry } from "@/lib/payments/ledger";
import { postToOrder } from "@/lib/payments/ledger";
import { isStillDue, listPaidOrders } from "@/lib/payments/orders";
import { refundPayment } from "@/lib/payments/owe-refund";
import type { Payment } from "@/lib/payments/payments";
import {
  findHoldingPayment,
  isHolding,
  isUnsettled,
  listPayments,
  reloadPayment,
  unsettledStatuses,
  updatePayment,
} from "@/lib/payments/payments";
import { payments, type SaleKind } from "@/lib/payments/tables";
import { raiseAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import type { Session } from "@/lib/stripe/checkout-sessions";
import type { ChargeRequest } from "@/lib/stripe/saved-methods";
import { checkMove, isMovable } from "../changes/move-rules";
import { withBooking } from "../find-booking";
import { type MailRequest, queueMail } from "../mail/queue-mail";
import { recordRefundsOwed } from "../money/refund-booking";
import { queueForgetting } from "../monthly/forget-method";
import { acceptsMonth, askToPay, recordMonthPaid } from "../monthly/month-outcomes";
import { acceptsExtraTime, recordExtraTimePaid } from "../overstay/settle-overstay";
import { holdChange, occupy, requireRoom } from "../periods";
import { recordEvent } from "../record-event";
import type { BookingRow } from "../tables";
import { fulfilOrder, transition } from "../transitions";
import { sessionMinutes } from "./collect-order";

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

type MailBySale = Partial<Record<SaleKind, MailRequest["kind"]>>;
const declinedMails: MailBySale = { stay: "payment_declined", overstay: "overstay_declined" };
const returnedMails: MailBySale = { month: "month_returned", overstay: "overstay_returned" };

/** Lets a mail about money that bought nothing say what it was for. */
const changeOf = ({ order }: Payment) => (order.kind === "move" ? ({ changed: "moved" } as const) : {});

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

type Money = Pick<
  Session,
  "paymentId" | "amount" | "currency" | "live" | "paymentIntentId" | "chargeId" | "savedMethod"
>;

/** Money ends as a booked space or as a refund, never as neither. */
async function receiveMoney(
  store: Store,
  booking: BookingRow,
  attempt: Payment,
  { money, live }: { money: Money; live: boolean },
): Promise<Payment> {
  const { paymentIntentId, chargeId, savedMethod } = money;
  // Another currency, or play money, has no place in the ledger. Staff sort it out.
  const received = money.currency === currency && money.live === live ? money.amount : 0;
  const paidAt = store.clock.now();
  const payment = await updatePayment(store.db, attempt, { received, paymentIntentId, chargeId, paidAt });
  const details = { amount: received, stripe_id: paymentIntentId };
  await recordEvent(store, booking.id, "payment_received", details);

  const { order } = payment;
  const isMismatch = money.paymentId !== payment.id || received !== order.total;
  if (isMismatch)
    await raiseAlert(store, { kind: "payment_mismatch", key: payment.id, bookingId: booking.id, details });
  if (isMismatch || !(await secureSpace(store, booking, payment))) {
    await queueForgetting(store.db, savedMethod);
    if (order.kind === "month") await askToPay(store, booking, order, { failure: "mismatch" });
    return reject(store, booking, payment, isMismatch ? "mismatch" : "late_payment");
  }

  await postCharge(store, booking, payment, {
    owed_to_owners: order.commission - order.total,
    commission: -order.commission,
  });
  if (order.kind === "overstay") return recordExtraTimePaid(store, payment);
  await fulfilOrder(store, booking, order);
  const paid = await updatePayment(store.db, payment, { status: "paid" });
  if (order.stay.monthly) await recordMonthPaid(store, order, savedMethod);
  return paid;
}

/** A hold that still stands has its space. Late money must find it free. */
async function secureSpace(store: Store, booking: BookingRow, payment: Payment): Promise<boolean> {
  if (payment.order.kind === "month") return acceptsMonth(store, booking, payment);
  if (payment.order.kind === "overstay") return acceptsExtraTime(store, payment);
  const { db, clock } = store;
  const stillListed = await db.$count(
    spots,
    and(eq(spots.id, booking.spotId), ne(spots.status, "suspended")),
  );
  // A driver whose bank answers after the stay never had a pass, even if the space waited for her.
  const { order } = payment;
  const { end } = periodOf(order.stay);
  if (!stillListed || booking.status === "cancelled" || end <= clock.now()) return false;
  // Once the old stay has begun or its code was shown, she may have used it.
  if (order.kind === "move" && !isMovable(booking, clock.now())) return false;
  if (isHolding(payment)) return true;

  try {
    if (order.kind === "stay") {
      await requireRoom(db, booking);
      await occupy(store, booking, [order.stay]);
    } else {
      if (await isOvertaken(store, booking, payment)) return false;
      if (order.kind === "move") await checkMove(store, booking, order.stay, order.createdAt);
      await holdChange(store, booking, order);
    }
    return true;
  } catch (error) {
    if (isAppError(error)) return false;
    throw error;
  }
}

/** Late money for a change must not undo one that she has made or asked for since. */
async function isOvertaken({ db }: Store, booking: BookingRow, { order }: Payment): Promise<boolean> {
  if (!(await isStillDue(db, order)) || (await findHoldingPayment(db, booking.id))) return true;
  const [, ...changes] = await listPaidOrders(db, booking.id);
  const since = changes.filter(({ paidAt }) => paidAt && paidAt >= order.createdAt);
  if (order.kind === "move") return since.length > 0;
  return periodOf(order.stay).end <= booking.endsAt || since.some(({ kind }) => kind === "move");
}

async function reject(
  store: Store,
  booking: BookingRow,
  payment: Payment,
  reason: "mismatch" | "late_payment",
): Promise<Payment> {
  const amount = payment.received;
  await recordEvent(store, booking.id, "payment_rejected", { reason });
  if (amount > 0) {
    await postCharge(store, booking, payment, { owed_to_guests: -amount });
    await recordRefundsOwed(store, [
      await refundPayment(store, payment, { amount, reason, borneBy: "shared" }),
    ]);
    const kind = returnedMails[payment.order.kind] ?? "late_payment";
    await queueMail(store, { bookingId: booking.id, kind, about: payment.id, amount, ...changeOf(payment) });
  }
  return endHold(store, booking, payment, "rejected");
}

function postCharge(store: Store, booking: BookingRow, payment: Payment, credits: Entry["amounts"]) {
  return postToOrder(store, booking, payment, {
    kind: "charge",
    subject: payment.id,
    amounts: { stripe: payment.received, ...credits },
  });
}

type Unpaid = "lapsed" | "expired" | "declined" | "rejected";

/** Gives back whatever time the payment still holds, and closes it. */
async function endHold(
  store: Store,
  booking: BookingRow,
  payment: Payment,
  status: Unpaid,
): Promise<Payment> {
  if (isHolding(payment)) {
    if (payment.order.kind === "stay") await transition(store, booking, { name: "expire" });
    else if (payment.order.kind === "extension" || payment.order.kind === "move")
      await occupy(store, booking, [booking.stay]);
  }
  return closePayment(store, payment, status);
}

/**
 * Gives back the time of an unpaid move that can no longer be made as it was billed. Call it under the booking's
 * lock. The sweeper closes its session, and refunds it if it was paid meanwhile.
 */
export async function giveUpMove(store: Store, booking: BookingRow): Promise<void> {
  const hold = await findHoldingPayment(store.db, booking.id);
  if (hold?.order.kind === "move") await endHold(store, booking, hold, "lapsed");
}

/** Call it under the booking's lock, and see to the time that the payment held. */
export async function closePayment(store: Store, payment: Payment, status: Unpaid): Promise<Payment> {
  const { db } = store;
  if (isHolding(payment))
    await recordEvent(store, payment.bookingId, "hold_ended", { for: payment.order.kind });
  // Nobody was given a link to pay, so no money can come, and the same request may start afresh.
  if (!payment.sessionId && !payment.chargeRequest) {
    return updatePayment(db, payment, { status: "expired", idempotencyKey: null, sessionRequest: null });
  }
  return updatePayment(db, payment, { status, checkAt: store.clock.now() });
}
