import { AppError } from "@/lib/core/app-error";
import type { PaymentContext } from "@/lib/payments/context";
import type { PaymentRow } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import type { Session } from "@/lib/stripe/checkout-sessions";
import { withBooking } from "../find-booking";
import { queueMail } from "../mail/queue-mail";
import { recordEvent } from "../record-event";
import type { BookingRow } from "../tables";
import { endHold } from "./end-hold";
import {
  isHolding,
  isUnsettled,
  minutesAfter,
  reloadPayment,
  sessionMinutes,
  updatePayment,
} from "./payment-attempt";
import { receiveMoney } from "./receive-money";

/** How long a space waits for a bank that has not answered. Money that comes later is late money. */
const processingMinutes = 24 * 60;

/**
 * Brings a payment into line with Stripe. The webhook, the return page and the sweeper all call this,
 * in any order and at once. `close` ends the hold before its deadline. Throws if Stripe cannot be read.
 */
export async function settlePayment(
  context: PaymentContext,
  payment: PaymentRow,
  { close = false } = {},
): Promise<PaymentRow> {
  if (!isUnsettled(payment)) return payment;
  const { payments, clock } = context;
  const change = (apply: (store: Store, booking: BookingRow, current: PaymentRow) => Promise<PaymentRow>) =>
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
    session = await payments.readSession(payment.sessionId);
    const isOver = close || payment.status === "lapsed" || clock.now() >= payment.holdUntil;
    if (session.state === "open" && isOver) session = await payments.expireSession(session.id);
  } catch (error) {
    await change(lapseIfOverdue);
    throw error;
  }

  return change(async (store, booking, current) => {
    if (session.state === "paid")
      return receiveMoney(store, booking, current, { session, live: payments.live });
    if (session.state === "expired") return endHold(store, booking, current, "expired");
    if (session.state === "declined") {
      // She finished paying and may have left, thinking that she has a space.
      const kind = current.kind === "stay" ? "payment_declined" : "extension_declined";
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
  payment: PaymentRow,
): Promise<PaymentRow | undefined> {
  try {
    return await settlePayment(context, payment);
  } catch (error) {
    context.log.warn({ err: error, payment: payment.id }, "A payment could not be settled yet");
    return undefined;
  }
}

/** Ends a hold to make way for a new one. If it turns out to be paid, it is confirmed instead. */
export function closeHold(context: PaymentContext, payment: PaymentRow): Promise<PaymentRow> {
  return settlePayment(context, payment, { close: true }).catch((cause) => {
    context.log.error({ err: cause, payment: payment.id }, "A hold could not be ended");
    throw new AppError("service_unavailable", "payments", { cause });
  });
}

/** Without Stripe's word, the space is held for as long as the session can be paid. */
async function lapseIfOverdue(store: Store, booking: BookingRow, payment: PaymentRow): Promise<PaymentRow> {
  const limit = minutesAfter(
    payment.createdAt,
    payment.status === "processing" ? processingMinutes : sessionMinutes,
  );
  return isHolding(payment) && store.clock.now() > limit
    ? endHold(store, booking, payment, "lapsed")
    : payment;
}
