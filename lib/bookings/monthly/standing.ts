import { and, eq, inArray, ne } from "drizzle-orm";
import { AppError } from "@/lib/core/app-error";
import { type Day, today } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import { type Month, monthAround, monthOf } from "@/lib/core/months";
import { sumOfLines } from "@/lib/core/price-stay";
import { daysOf } from "@/lib/core/stay";
import { spots } from "@/lib/listings/tables";
import { findHoldingPayment, type Payment } from "@/lib/payments/payments";
import { orderLines, orders, type Sale } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { readBookedAccess } from "../booked-place";
import type { BookingRow } from "../tables";
import { type PlanRow, type PriceChange, plans } from "./tables";

export interface PricedMonth extends Month {
  /** Those on which she parks. */
  days: Day[];
  /** For all of them. */
  price: Cents;
  /** Those that its bill or a credit has taken off. */
  creditedDays: Day[];
  /** From the day on which it is announced. */
  sale?: Sale;
  /** What credits have given back since it was paid. */
  credited: Cents;
}

export type BilledMonth = PricedMonth & { sale: Sale };

/** All that the rules need to know of a monthly stay. */
export interface Standing {
  booking: BookingRow;
  plan: PlanRow;
  /** In order. Only the last can be unpaid. */
  billed: BilledMonth[];
  paidUntil: Day;
  /** The first month that is not paid. */
  following: PricedMonth;
  /** The same, unless it will never be collected. */
  due?: PricedMonth;
  /** The try to collect it that has no outcome yet. */
  attempt?: Payment;
}

/** Nothing for a stay that is not monthly, or was never paid. */
export async function findStanding(db: Database, booking: BookingRow): Promise<Standing | undefined> {
  const [plan] = booking.stay.monthly
    ? await db.select().from(plans).where(eq(plans.bookingId, booking.id))
    : [];
  if (!plan) return undefined;
  const billed = await listBilledMonths(db, booking);
  const paid = billed.filter(({ sale }) => sale.paidAt);
  const following = billed[paid.length] ?? unbilledMonth(booking, plan, paid.length);
  const isDue = booking.status === "confirmed" && following.to <= (plan.billsUntil ?? following.to);
  return {
    booking,
    plan,
    billed,
    paidUntil: monthOf(booking.stay.from, paid.length - 1).to,
    following,
    due: isDue ? following : undefined,
    attempt: await findHoldingPayment(db, booking.id),
  };
}

export async function readStanding(db: Database, booking: BookingRow): Promise<Standing> {
  const standing = await findStanding(db, booking);
  if (!standing) throw new AppError("invalid_input", "not_a_monthly_stay");
  return standing;
}

/** The new price, agreed or not, if it has begun by that month. */
export const priceChangeFor = ({ priceChange }: PlanRow, { from }: Month): PriceChange | null =>
  priceChange && priceChange.from <= from ? priceChange : null;

export function unbilledMonth({ stay }: BookingRow, plan: PlanRow, index: number): PricedMonth {
  const month = monthOf(stay.from, index);
  const { price } = priceChangeFor(plan, month) ?? plan;
  return { ...month, days: daysOf({ ...stay, ...month }), price, creditedDays: [], credited: 0 };
}

/** What more days of a month are worth, rounded so that all of them add up to its price. */
export function worthOf(month: PricedMonth, days: Day[]): Cents {
  const worth = (count: number) => Math.round((month.price * count) / month.days.length);
  return worth(month.creditedDays.length + days.length) - worth(month.creditedDays.length);
}

/** The next sweep looks at a plan that has changed. */
export async function updatePlan({ db, clock }: Store, bookingId: string, changes: Partial<PlanRow>) {
  await db
    .update(plans)
    .set({ checkOn: today(clock.now()), ...changes })
    .where(eq(plans.bookingId, bookingId));
}

/** A paused listing only takes no new bookings. One that is suspended, gone or now elsewhere is not hers to renew. */
export async function stillHasSpace(db: Database, booking: BookingRow): Promise<boolean> {
  const isListed = await db.$count(spots, and(eq(spots.id, booking.spotId), ne(spots.status, "suspended")));
  return isListed > 0 && !(await readBookedAccess(db, booking)).hasMoved;
}

async function listBilledMonths(db: Database, { id, stay }: BookingRow): Promise<BilledMonth[]> {
  const rows = await db
    .select({ order: orders, line: orderLines })
    .from(orders)
    .innerJoin(orderLines, eq(orderLines.orderId, orders.id))
    .where(and(eq(orders.bookingId, id), inArray(orders.kind, ["stay", "month", "credit"])));
  const sales = rows.filter(({ order, line }) => order.kind !== "credit" && line.position === 1);
  return sales
    .map(({ order }) => {
      const month = monthAround(stay.from, order.stay.to);
      const own = rows.filter((row) => row.order.stay.to === month.to);
      const linesOf = (...kinds: string[]) =>
        own.flatMap(({ line }) => (kinds.includes(line.kind) ? line : []));
      return {
        ...month,
        sale: order as Sale,
        days: daysOf({ ...stay, ...month }),
        price: sumOfLines(linesOf("month", "minimum")),
        creditedDays: linesOf("closed_day", "unused_month").flatMap(({ days }) => days),
        credited: order.total - sumOfLines(own.map(({ line }) => line)),
      };
    })
    .sort((one, other) => one.index - other.index);
}
