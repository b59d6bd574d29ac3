import { and, asc, eq, inArray, lte, ne } from "drizzle-orm";
import { AppError, isAppError } from "@/lib/core/app-error";
import { minutesAfter } from "@/lib/core/brussels-time";
import { currency } from "@/lib/core/money";
import { periodOf } from "@/lib/core/stay";
import { spots } from "@/lib/listings/tables";
import type { PaymentContext } from "@/lib/payments/context";
import type { Entry } from "@/lib/payments/ledger";
import { postEntry } from "@/lib/payments/ledger";
import { isStillDue } from "@/lib/payments/orders";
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
import { payments } from "@/lib/payments/tables";
import { raiseAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import type { Session } from "@/lib/stripe/checkout-sessions";
import { withBooking } from "../find-booking";
import { queueMail } from "../mail/queue-mail";
import { recordRefundsOwed } from "../money/refund-booking";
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
      return receiveMoney(store, booking, current, { session, live: stripe.live });
    if (session.state === "expired") return endHold(store, booking, current, "expired");
    if (session.state === "declined") {
      // She finished paying and may have left, thinking that she has a space.
      const kind = current.order.kind === "stay" ? "payment_declined" : "extension_declined";
      await queueMail(store, { bookingId: booking.id, kind, about: current.id, amount: current.amount });
      return endHold(store, booking, current, "declined");
    }
    if (session.state === "processing" && current.status === "open") {
      await recordEvent(store, booking.id, "payment_processing");
      return updatePayment(store.db, current, { status: "processing", checkAt: clock.now() });
    }
    return lapseIfOverdue(store, booking, current);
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

/** A paid session ends as a booked space or as a refund, never as neither. */
async function receiveMoney(
  store: Store,
  booking: BookingRow,
  attempt: Payment,
  { session, live }: { session: Session; live: boolean },
): Promise<Payment> {
  // Another currency, or play money, has no place in the ledger. Staff sort it out.
  const received = session.currency === currency && session.live === live ? session.amount : 0;
  const payment = await updatePayment(store.db, attempt, {
    received,
    paymentIntentId: session.paymentIntentId,
    chargeId: session.chargeId,
    paidAt: store.clock.now(),
  });
  const details = { amount: received, stripe_id: session.paymentIntentId };
  await recordEvent(store, booking.id, "payment_received", details);

  const { order } = payment;
  if (session.paymentId !== payment.id || received !== order.total) {
    await raiseAlert(store, { kind: "payment_mismatch", key: payment.id, bookingId: booking.id, details });
    return reject(store, booking, payment, "mismatch");
  }
  if (!(await secureSpace(store, booking, payment))) return reject(store, booking, payment, "late_payment");

  await postCharge(store, booking, payment, {
    owed_to_owners: order.commission - order.total,
    commission: -order.commission,
  });
  await fulfilOrder(store, booking, order);
  return updatePayment(store.db, payment, { status: "paid" });
}

/** A hold that still stands has its space. Late money must find it free. */
async function secureSpace({ db, clock }: Store, booking: BookingRow, payment: Payment): Promise<boolean> {
  const stillListed = await db.$count(
    spots,
    and(eq(spots.id, booking.spotId), ne(spots.status, "suspended")),
  );
  // A driver whose bank answers after the stay never had a pass, even if the space waited for her.
  const { order } = payment;
  const { end } = periodOf(order.stay);
  if (!stillListed || booking.status === "cancelled" || end <= clock.now()) return false;
  if (isHolding(payment)) return true;

  try {
    if (order.kind === "stay") {
      await requireRoom(db, booking);
      await occupy(db, booking, [order.stay]);
    } else {
      const stillApplies = end > booking.endsAt && (await isStillDue(db, order));
      if (!stillApplies || (await findHoldingPayment(db, booking.id))) return false;
      await holdChange(db, booking, order.stay);
    }
    return true;
  } catch (error) {
    if (isAppError(error, "spot_unavailable")) return false;
    throw error;
  }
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
    await queueMail(store, { bookingId: booking.id, kind: "late_payment", about: payment.id, amount });
  }
  return endHold(store, booking, payment, "rejected");
}

function postCharge(store: Store, booking: BookingRow, payment: Payment, credits: Entry["amounts"]) {
  return postEntry(store, {
    kind: "charge",
    subject: payment.id,
    bookingId: booking.id,
    ownerId: booking.ownerId,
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
    else await occupy(store.db, booking, [booking.stay]);
  }
  return closePayment(store, payment, status);
}

/** Call it under the booking's lock, and see to the time that the payment held. */
export async function closePayment(store: Store, payment: Payment, status: Unpaid): Promise<Payment> {
  const { db } = store;
  if (isHolding(payment))
    await recordEvent(store, payment.bookingId, "hold_ended", { for: payment.order.kind });
  // Nobody was given a link to pay, so no money can come, and the same request may start afresh.
  if (!payment.sessionId) {
    return updatePayment(db, payment, { status: "expired", idempotencyKey: null, sessionRequest: null });
  }
  return updatePayment(db, payment, { status, checkAt: store.clock.now() });
}
