import { type Day, today } from "@/lib/core/brussels-time";
import { type Cents, totalOf } from "@/lib/core/money";
import { updatePayment } from "@/lib/payments/payments";
import { raiseAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { quoteCredit } from "../money/credit-order";
import type { BookingRow } from "../tables";
import { transition } from "../transitions";
import { creditDays, linesTakingOff, readClosedDays } from "./credits";
import { earlier, later, monthUnderWay } from "./schedule";
import { type PricedMonth, type Standing, updatePlan, worthOf } from "./standing";
import type { EndCause } from "./tables";

export interface End {
  by: EndCause;
  lastDay: Day;
  reason?: string;
  /** A month that was paid, and whose money her bank has taken back. */
  reversed?: PricedMonth;
}

export interface Ending {
  lastDay: Day;
  /** For the paid days after it, by month. */
  refunds: { orderId: string; amount: Cents }[];
  refund: Cents;
  /** The part of it that waits until her bank has decided a dispute. */
  afterDispute: Cents;
  /** For the days that she had of a month that is then never paid. */
  owed: Cents;
}

/** A stop ends the month under way, if that is paid or her bank is paying it. Otherwise it ends the stay today. */
export function lastDayOfStop({ booking, paidUntil, attempt }: Standing, now: Date): Day {
  const { to } = monthUnderWay(booking.stay, today(now));
  const isPaid = to <= paidUntil || (attempt?.status === "processing" && attempt.order.stay.to === to);
  return earlier(isPaid ? to : lastDayFromNow(booking, now), booking.lastDay);
}

/** Today, or the last day on which she could park if that has passed. */
export const lastDayFromNow = ({ stay }: BookingRow, now: Date): Day =>
  earlier(later(today(now), stay.from), stay.to);

/** Nothing if the stay ends by then anyway. */
export async function quoteEnd(db: Database, standing: Standing, end: End): Promise<Ending | undefined> {
  const { booking, plan, billed, following } = standing;
  const lastDay = earlier(end.lastDay, booking.lastDay);
  const billsUntil = lastBilledDay(standing, end);
  if (lastDay === booking.lastDay && billsUntil === plan.billsUntil) return undefined;

  const refunds = [];
  let afterDispute = 0;
  for (const month of billed.filter(({ sale, to }) => sale.paidAt && to > lastDay)) {
    const lines = linesTakingOff(month, "unused_month", daysAfter(month, lastDay));
    const quote = await quoteCredit(db, booking.id, { lines, from: month.sale });
    if (quote.refund > 0) refunds.push({ orderId: month.sale.id, amount: quote.refund });
    afterDispute += quote.afterDispute;
  }
  let owed = 0;
  for (const month of [end.reversed, billsUntil < following.to ? following : undefined]) {
    if (!month) continue;
    const lost = [...month.creditedDays, ...(await readClosedDays(db, booking, month))];
    owed += worthOf(
      month,
      month.days.filter((day) => day <= lastDay && !lost.includes(day)),
    );
  }
  return { lastDay, refunds, refund: totalOf(refunds), afterDispute, owed };
}

/** Gives a monthly stay its last day, frees the time after it and refunds that. Call it under the booking's lock. */
export async function endPlan(store: Store, standing: Standing, end: End): Promise<BookingRow> {
  const { booking, plan, billed, attempt } = standing;
  const ending = await quoteEnd(store.db, standing, end);
  if (!ending) return booking;
  const { lastDay, refund, owed } = ending;
  const { by, reason } = end;
  const now = store.clock.now();
  const billsUntil = lastBilledDay(standing, end);
  const priceChange = plan.priceChange && plan.priceChange.from <= billsUntil ? plan.priceChange : null;
  await updatePlan(store, booking.id, {
    billsUntil,
    priceChange,
    owed: owed || plan.owed,
    endedBy: by,
    endedAt: now,
  });

  // The sweeper learns what became of it, and gives back any money that still comes.
  if (attempt && attempt.order.stay.to > billsUntil)
    await updatePayment(store.db, attempt, { status: "lapsed", checkAt: now });
  const ended = await transition(store, booking, { name: "end", by, lastDay, refund, owed, reason });
  for (const month of billed.filter(({ sale }) => sale.paidAt))
    await creditDays(store, ended, month, "unused_month", daysAfter(month, lastDay));
  if (owed > 0) {
    const details = { amount: owed };
    await raiseAlert(store, { kind: "month_unpaid", key: booking.id, bookingId: booking.id, details });
  }
  return ended;
}

/** The months of an owner's notice are collected as usual. After any other end, only a debit under way goes on. */
function lastBilledDay({ booking, plan, paidUntil, following, attempt }: Standing, end: End): Day {
  const lastDay = earlier(end.lastDay, booking.lastDay);
  if (end.by === "owner") return earlier(lastDay, plan.billsUntil);
  return attempt?.status === "processing" && following.to <= lastDay
    ? following.to
    : earlier(paidUntil, lastDay);
}

const daysAfter = ({ days, creditedDays }: PricedMonth, lastDay: Day) =>
  days.filter((day) => day > lastDay && !creditedDays.includes(day));
