import { randomUUID } from "node:crypto";
import { and, eq, gte, inArray, isNull, or, sql } from "drizzle-orm";
import { addDays, type Day, today } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import { monthAround } from "@/lib/core/months";
import { overlap } from "@/lib/core/periods";
import { commissionOn, sumOfLines } from "@/lib/core/price-stay";
import { fromThisQuarter, type Period, periodOn } from "@/lib/core/stay";
import { occupancies } from "@/lib/listings/availability/tables";
import { type Bill, billFor, type Line } from "@/lib/payments/orders";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { queueMail } from "../mail/queue-mail";
import { creditOrder, quoteCredit } from "../money/credit-order";
import { recordEvent } from "../record-event";
import { type BookingRow, bookings, isRecurringBooking } from "../tables";
import type { BilledMonth, PricedMonth, Standing } from "./standing";
import { findStanding, unbilledMonth, worthOf } from "./standing";

/** What a closure means for one monthly stay, in months that are paid and in later ones. */
export interface ClosureCredit {
  bookingId: string;
  reference: string;
  days: Day[];
  /** What the driver gets back or need not pay, and the owner's part of that. */
  credit: Cents;
  share: Cents;
}

export async function previewClosureCredits(
  store: Store,
  spotIds: string[],
  closure: Period,
): Promise<ClosureCredit[]> {
  const credits: ClosureCredit[] = [];
  for (const standing of await listStandings(store, spotIds))
    credits.push(...(await quoteClosure(store, standing, closure)));
  return credits;
}

/**
 * Gives back at once the closed days of months that are paid. A later month takes its own off when it is billed
 * or paid. Call it before the closure is stored, under the locks of the spots' monthly bookings.
 * Reopening takes back no credit that was billed or refunded.
 */
export async function creditClosures(
  store: Store,
  spotIds: string[],
  closure: Period,
): Promise<ClosureCredit[]> {
  const credits: ClosureCredit[] = [];
  const coming = [fromThisQuarter(closure, store.clock.now())];
  for (const standing of await listStandings(store, spotIds)) {
    const { booking, billed } = standing;
    const [credit] = await quoteClosure(store, standing, closure);
    if (!credit) continue;
    for (const month of billed.filter(({ sale }) => sale.paidAt))
      await creditDays(store, booking, month, "closed_day", closedDays(booking, month, coming));
    const { days, credit: amount } = credit;
    await queueMail(store, { bookingId: booking.id, kind: "closure", about: randomUUID(), days, amount });
    credits.push(credit);
  }
  return credits;
}

/** Runs `reopen`, and tells each driver whose days were not taken off yet that she has them again, and pays for them. */
export async function announceReopening(
  store: Store,
  spotIds: string[],
  period: Period,
  reopen: () => Promise<void>,
): Promise<void> {
  // What closing the period would credit is what she pays for in it.
  const before = await previewClosureCredits(store, spotIds, period);
  await reopen();
  for (const { bookingId, ...after } of await previewClosureCredits(store, spotIds, period)) {
    const had = before.find((each) => each.bookingId === bookingId);
    const days = after.days.filter((day) => !had?.days.includes(day));
    const amount = after.credit - (had?.credit ?? 0);
    if (days.length > 0)
      await queueMail(store, { bookingId, kind: "reopening", about: randomUUID(), days, amount });
  }
}

/**
 * Her days of a month that the owner closed by hand, and that have not been taken off yet. A calendar or a holiday
 * takes no day from her, since nobody saw what that costs.
 */
export async function readClosedDays(db: Database, booking: BookingRow, month: PricedMonth): Promise<Day[]> {
  const closures = await db
    .select({ during: occupancies.during })
    .from(occupancies)
    .where(
      and(
        eq(occupancies.spotId, booking.spotId),
        eq(occupancies.kind, "closure"),
        isNull(occupancies.source),
      ),
    );
  return closedDays(
    booking,
    month,
    closures.map(({ during }) => during),
  );
}

type Loss = "closed_day" | "unused_month";

export const linesTakingOff = (month: PricedMonth, kind: Loss, days: Day[]): Line[] =>
  days.length === 0 ? [] : [{ kind, days, quantity: 1, unitPrice: 0 - worthOf(month, days) }];

/** What a month that has no bill yet would cost. Too little to charge is nothing. */
export async function billMonth(db: Database, booking: BookingRow, month: PricedMonth): Promise<Bill> {
  const lines: Line[] = [
    { kind: "month", days: month.days, quantity: 1, unitPrice: month.price },
    ...linesTakingOff(month, "closed_day", await readClosedDays(db, booking, month)),
  ];
  return billFor({ lines, total: sumOfLines(lines) });
}

/** Refunds days of a paid month, out of that month's payment. */
export async function creditDays(
  store: Store,
  booking: BookingRow,
  month: BilledMonth,
  reason: Loss,
  days: Day[],
): Promise<void> {
  if (days.length === 0) return;
  const { sale } = month;
  const lines = linesTakingOff(month, reason, days);
  const { refund } = await creditOrder(store, booking, {
    kind: "credit",
    stay: sale.stay,
    lines,
    from: sale,
  });
  await recordEvent(store, booking.id, "credited", { reason, days: days.join(), amount: refund });
}

/** A closure that was over when she booked took nothing from her. */
function closedDays({ stay, lastDay, createdAt }: BookingRow, month: PricedMonth, closures: Period[]): Day[] {
  return month.days.filter(
    (day) =>
      day <= (lastDay ?? day) &&
      !month.creditedDays.includes(day) &&
      closures.some((closure) => overlap(closure, fromThisQuarter(periodOn(stay, day), createdAt))),
  );
}

async function quoteClosure(
  { db, clock }: Store,
  { booking, plan, billed }: Standing,
  closure: Period,
): Promise<ClosureCredit[]> {
  const coming = [fromThisQuarter(closure, clock.now())];
  const days: Day[] = [];
  let credit = 0;
  for (let index = 0; index <= monthAround(booking.stay.from, today(closure.end)).index; index++) {
    const month = await withClosures(db, booking, billed[index] ?? unbilledMonth(booking, plan, index));
    const closed = closedDays(booking, month, coming);
    if (closed.length === 0) continue;
    days.push(...closed);
    const lines = linesTakingOff(month, "closed_day", closed);
    credit += month.sale?.paidAt
      ? (await quoteCredit(db, booking.id, { lines, from: month.sale })).refund
      : worthOf(month, closed);
  }
  const share = credit - commissionOn(credit, booking.commissionPercent);
  return days.length === 0
    ? []
    : [{ bookingId: booking.id, reference: booking.reference, days, credit, share }];
}

/** A month that is not paid yet will take off the days that are closed already. */
async function withClosures(db: Database, booking: BookingRow, month: PricedMonth): Promise<PricedMonth> {
  if (month.sale?.paidAt) return month;
  return { ...month, creditedDays: [...month.creditedDays, ...(await readClosedDays(db, booking, month))] };
}

async function listStandings({ db, clock }: Store, spotIds: string[]): Promise<Standing[]> {
  // The last day's period may run into the next.
  const isRunning = or(isNull(bookings.lastDay), gte(bookings.lastDay, addDays(today(clock.now()), -1)));
  const isMonthly = and(
    eq(bookings.status, "confirmed"),
    sql`${isRecurringBooking} and ${bookings.stay} ? 'monthly'`,
  );
  const rows = await db
    .select()
    .from(bookings)
    .where(and(inArray(bookings.spotId, spotIds), isMonthly, isRunning))
    .orderBy(bookings.startsAt, bookings.id);
  const standings = [];
  for (const booking of rows) standings.push(await findStanding(db, booking));
  return standings.filter((standing) => standing !== undefined);
}
