import { addDays, type Day, daysBetween } from "@/lib/core/brussels-time";
import { daysOf, type Stay, stayLimits, stayOn } from "@/lib/core/stay";
import { findHoldingPayment } from "@/lib/payments/payments";
import type { Store } from "@/lib/platform/context";
import { type CalendarDay, getSpotCalendar } from "@/lib/search/get-spot-calendar";
import { findByPass } from "../find-booking";
import { lastRefundableDay } from "../terms";
import { requireMovable } from "./move-rules";

export interface MoveCalendar {
  /** Her own time is free in it. */
  days: CalendarDay[];
  /** Of a pattern: the days on which the spot is not free. */
  takenDays: Day[];
  /** Of a single stay: the same hours and length, by each first day from which they are free. */
  sameFrom: Record<Day, Stay>;
}

/** When the spot is free for a driver who wants to move to something like `stay`. Refuses if she cannot move. */
export async function viewMoveCalendar(
  context: Store,
  { pass, stay }: { pass: unknown; stay: Stay },
): Promise<MoveCalendar> {
  const booking = await findByPass(context.db, pass);
  await requireMovable(context, booking);
  const hold = await findHoldingPayment(context.db, booking.id);
  const own = [booking.stay, hold?.order.stay];
  const calendar = await getSpotCalendar(context, { spot_id: booking.spotId }, ...own);
  const days = calendar.days.filter(({ day }) => day <= lastRefundableDay(booking));
  const known = new Map(days.map((each) => [each.day, each]));
  const isFree = (single: Stay) => daysOf(single).every((day) => covers(known.get(day), single));

  const length = daysBetween(stay.from, stay.to);
  const none = { days, takenDays: [], sameFrom: {} };
  if (stay.monthly || length < 0 || length > stayLimits.maxDaysAhead) return none;
  if (stay.weekdays) return { ...none, takenDays: daysOf(stay).filter((day) => !isFree(stayOn(stay, day))) };
  const shifted = days.map(({ day }) => ({ ...stay, from: day, to: addDays(day, length) }));
  return { ...none, sameFrom: Object.fromEntries(shifted.filter(isFree).map((each) => [each.from, each])) };
}

function covers(known: CalendarDay | undefined, { from, to, start_time, end_time }: Stay): boolean {
  if (!known) return false;
  if (!start_time || !end_time) return known.status === "free";
  const [first, last] = [known.day === from ? start_time : "00:00", known.day === to ? end_time : "24:00"];
  return known.hours.some(({ start, end }) => start <= first && last <= end);
}
