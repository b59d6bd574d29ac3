import { eq, sql } from "drizzle-orm";
import { addDays, today } from "@/lib/core/brussels-time";
import { terms } from "@/lib/core/terms";
import type { PaymentContext } from "@/lib/payments/context";
import type { Payment } from "@/lib/payments/payments";
import { readKept } from "@/lib/payments/refundable";
import { resolveAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import { withBooking } from "../find-booking";
import { queueMail } from "../mail/queue-mail";
import { recordEvent } from "../record-event";
import type { BookingRow } from "../tables";
import { transition } from "../transitions";
import { endPlan } from "./end-plan";
import { queueForgetting } from "./forget-method";
import { earlier } from "./schedule";
import { findStanding, readStanding, type Standing, updatePlan } from "./standing";
import { plans } from "./tables";

/** A mandate that has ended does not end the stay: she is asked to pay the next month herself. */
export async function syncMandate(context: PaymentContext, mandateId: string): Promise<void> {
  const [plan] = await context.db
    .select()
    .from(plans)
    .where(eq(sql`${plans.method} ->> 'mandateId'`, mandateId));
  if (!plan || !(await context.stripe.readMandate(mandateId)).ended) return;
  await withBooking(context, plan.bookingId, async (store, booking) => {
    const standing = await readStanding(store.db, booking);
    if (standing.plan.method?.mandateId === mandateId) await dropMethod(store, standing);
  });
}

/**
 * Nothing more is taken from a driver who disputes a payment, until she pays herself again. If her bank has
 * taken back all of a month that is not over, the stay ends: before that month, or within days if it has begun.
 * Call it under the booking's lock, for a dispute that is open or lost.
 */
export async function answerDispute(store: Store, booking: BookingRow, payment: Payment): Promise<void> {
  const standing = await findStanding(store.db, booking);
  const month = standing?.billed.find(({ sale }) => sale.id === payment.orderId);
  if (!standing || !month || booking.status !== "confirmed" || payment.status !== "paid") return;
  await dropMethod(store, standing);

  const now = store.clock.now();
  if (month.to < today(now) || (await readKept(store.db, payment)) > 0) return;
  if (now < booking.startsAt) {
    await transition(store, booking, { name: "cancel", by: "staff", at: now, refund: 0 });
    return;
  }
  const lastDay =
    today(now) < month.from
      ? addDays(month.from, -1)
      : earlier(addDays(today(now), terms.daysToPayFailedDebit), month.to);
  await endPlan(store, standing, { by: "dispute", lastDay, reversed: month });
}

/** A month that ended the stay is paid after all, once its dispute is won. Call it under the booking's lock. */
export async function dropDebtOfDispute(store: Store, booking: BookingRow, payment: Payment): Promise<void> {
  const standing = await findStanding(store.db, booking);
  const month = standing?.billed.find(({ sale }) => sale.id === payment.orderId);
  const { lastDay } = booking;
  if (standing?.plan.endedBy !== "dispute" || !month || !lastDay) return;
  if (lastDay < month.from || month.to < lastDay) return;
  await updatePlan(store, booking.id, { owed: 0 });
  await resolveAlert(store, "month_unpaid", booking.id);
}

async function dropMethod(store: Store, { booking, plan: { method } }: Standing): Promise<void> {
  if (!method) return;
  await updatePlan(store, booking.id, { method: null });
  await queueForgetting(store.db, method);
  await recordEvent(store, booking.id, "method_lost");
  await queueMail(store, { bookingId: booking.id, kind: "method_lost", about: method.methodId });
}
