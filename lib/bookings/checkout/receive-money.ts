import { and, eq, ne } from "drizzle-orm";
import { isAppError } from "@/lib/core/app-error";
import { currency } from "@/lib/core/money";
import { periodOf } from "@/lib/core/stay";
import { spots } from "@/lib/listings/tables";
import type { Entry } from "@/lib/payments/ledger";
import { postToOrder } from "@/lib/payments/ledger";
import { isStillDue, listPaidOrders } from "@/lib/payments/orders";
import { refundPayment } from "@/lib/payments/owe-refund";
import type { Payment } from "@/lib/payments/payments";
import { findHoldingPayment, isHolding, updatePayment } from "@/lib/payments/payments";
import type { SaleKind } from "@/lib/payments/tables";
import { raiseAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import type { Session } from "@/lib/stripe/checkout-sessions";
import { checkMove, isMovable } from "../changes/move-rules";
import { type MailRequest, queueMail } from "../mail/queue-mail";
import { recordRefundsOwed } from "../money/refund-booking";
import { queueForgetting } from "../monthly/forget-method";
import { acceptsMonth, askToPay, recordMonthPaid } from "../monthly/month-outcomes";
import { acceptsExtraTime, recordExtraTimePaid } from "../overstay/settle-overstay";
import { holdChange, occupy, requireRoom } from "../periods";
import { recordEvent } from "../record-event";
import type { BookingRow } from "../tables";
import { fulfilOrder } from "../transitions";
import { endHold } from "./end-hold";

export type MailBySale = Partial<Record<SaleKind, MailRequest["kind"]>>;
const returnedMails: MailBySale = { month: "month_returned", overstay: "overstay_returned" };

/** Lets a mail about money that bought nothing say what it was for. */
export const changeOf = ({ order }: Payment) =>
  order.kind === "move" ? ({ changed: "moved" } as const) : {};

type Money = Pick<
  Session,
  "paymentId" | "amount" | "currency" | "live" | "paymentIntentId" | "chargeId" | "savedMethod"
>;

/** Money ends as a booked space or as a refund, never as neither. Call it under the booking's lock. */
export async function receiveMoney(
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
