import type { BookingRow } from "@/lib/bookings/tables";
import { addDays, type Day, today } from "@/lib/core/brussels-time";
import { daysOf, endOnLastDay, periodOn, type Stay, stayOn, wholeDays } from "@/lib/core/stay";

type Booked = Pick<BookingRow, "stay" | "lastDay">;

/** When a booking's car is there on a day. A pattern of nights has two such periods: one that ends, and one that begins. */
export function staysTouching(booking: Booked, day: Day): Stay[] {
  const { stay } = booking;
  if (!stay.weekdays) {
    if (daysBooked(booking, day, day).length === 0) return [];
    return [stay.monthly ? wholeDays(day) : stay];
  }
  return daysBooked(booking, addDays(day, -1), day)
    .map((first) => endOnLastDay(stayOn(stay, first)))
    .filter(({ to }) => to >= day);
}

/** A pattern's period that is under way, or else its next. */
export function nextPeriod(booking: Booked, now: Date): Stay | undefined {
  const { stay } = booking;
  if (!stay.weekdays) return undefined;
  const horizon = stay.monthly ? addDays(stay.to, 31) : stay.to;
  const days = daysBooked(booking, addDays(today(now), -1), horizon);
  const day = days.find((first) => periodOn(stay, first).end > now);
  return day ? endOnLastDay(stayOn(stay, day)) : undefined;
}

/** A monthly stay goes on beyond the months that are paid, until it has a last day. */
function daysBooked({ stay, lastDay }: Booked, first: Day, last: Day): Day[] {
  const end = stay.monthly ? (lastDay ?? last) : stay.to;
  const [, from = first] = [stay.from, first].sort();
  const [to = last] = [end, last].sort();
  return from <= to ? daysOf({ ...stay, from, to }) : [];
}
