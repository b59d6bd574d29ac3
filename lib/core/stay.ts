import {
  addDays,
  type Day,
  daysBetween,
  instantOf,
  minuteMs,
  minutesOf,
  minutesPerDay,
  type Time,
  today,
  wallClock,
} from "./brussels-time";

/** Both days are included. The times are both set or both `null`, which means whole days. */
export interface Stay {
  from: Day;
  to: Day;
  start_time: Time | null;
  end_time: Time | null;
}

export type StayEnd = Pick<Stay, "to" | "end_time">;

/** From `start` up to, but not including, `end`. */
export interface Period {
  start: Date;
  end: Date;
}

/** What is priced as one: a whole day, or up to 24 wall-clock hours of a timed stay. */
export interface StayPart {
  day: Day;
  /** Started hours, or `null` for a whole day. */
  hours: number | null;
}

export const stayLimits = {
  maxDays: 70,
  /** Bancontact payments can be refunded for 180 days. */
  maxDaysAhead: 170,
  /** For an extension, from the day of booking. It leaves time to report a problem and to refund it. */
  maxDaysAfterBooking: 175,
  minMinutes: 60,
  stepMinutes: 15,
  /** How long after its start a stay can still be asked for: a mail is read later, and a form takes time. */
  lateStartMinutes: 60,
};

export const quarterMs = stayLimits.stepMinutes * minuteMs;

export function wholeDays(from: Day, to: Day = from): Stay {
  return { from, to, start_time: null, end_time: null };
}

/** Only the stay, out of a result or a row that carries one. */
export function stayOf({ from, to, start_time, end_time }: Stay): Stay {
  return { from, to, start_time, end_time };
}

/** Calendar days touched: 22 April to 22 April is one. */
export function countDays(stay: Stay): number {
  return daysBetween(stay.from, stay.to) + 1;
}

export function periodOf(stay: Stay): Period {
  return {
    start: instantOf(stay.from, stay.start_time ?? "00:00", "earlier"),
    end: instantOf(stay.to, stay.end_time ?? "24:00", "later"),
  };
}

export function startOfQuarter(instant: Date): Date {
  return new Date(Math.floor(instant.getTime() / quarterMs) * quarterMs);
}

/** A stay that is under way needs the spot only from now on. */
export function neededPeriod(stay: Stay, now: Date): Period {
  const { start, end } = periodOf(stay);
  return { start: start < now ? startOfQuarter(now) : start, end };
}

/** Whether a stay has ended, or began more than a little while ago. Whole days can begin all through the first. */
export function isTooLateFor(stay: Stay, now: Date): boolean {
  if (stay.from > today(now)) return false;
  const lastStart = instantOf(stay.from, stay.start_time ?? "24:00", "later");
  if (lastStart > now) return false;
  const lateMinutes = (startOfQuarter(now).getTime() - lastStart.getTime()) / minuteMs;
  return lateMinutes > stayLimits.lateStartMinutes || periodOf(stay).end <= now;
}

/** What is left of a stay whose start has passed. A timed one keeps the shortest length that can be booked. */
export function fromNow(stay: Stay, now: Date): Stay {
  const day = today(now);
  if (stay.from > day) return stay;
  if (!stay.start_time) return { ...stay, from: day };
  const { start, end } = periodOf(stay);
  const latest = Math.min(startOfQuarter(now).getTime(), end.getTime() - stayLimits.minMinutes * minuteMs);
  const first = wallClock(new Date(Math.max(start.getTime(), latest)));
  const left = { ...stay, from: first.day, start_time: first.time };
  // In the hour that autumn repeats, a later start can read like the end.
  return wallClockMinutes(left) > 0 ? left : stay;
}

/** 19:00 to 01:00 on one day ends the next morning, and any time to 00:00 at the coming midnight. */
export function overnight(stay: Stay): Stay {
  const { from, to, start_time, end_time } = stay;
  if (from !== to || !start_time || !end_time) return stay;
  return end_time < start_time || end_time === "00:00" ? { ...stay, to: addDays(to, 1) } : stay;
}

/** The timed stay that covers a period. */
export function stayDuring({ start, end }: Period): Stay {
  const [first, last] = [wallClock(start), wallClock(end)];
  return endOnLastDay({ from: first.day, to: last.day, start_time: first.time, end_time: last.time });
}

/** A stay until Friday 00:00 does not touch Friday: it ends on Thursday at 24:00. */
export function endOnLastDay(stay: Stay): Stay {
  return stay.end_time === "00:00" && stay.to > stay.from
    ? { ...stay, to: addDays(stay.to, -1), end_time: "24:00" }
    : stay;
}

export function wallClockMinutes(stay: Stay): number {
  const [start, end] = [minutesOf(stay.start_time ?? "00:00"), minutesOf(stay.end_time ?? "24:00")];
  return daysBetween(stay.from, stay.to) * minutesPerDay + end - start;
}

export function partsOf(stay: Stay): StayPart[] {
  const minutes = wallClockMinutes(stay);
  return Array.from({ length: Math.ceil(minutes / minutesPerDay) }, (_, index) => ({
    day: addDays(stay.from, index),
    hours: stay.start_time ? Math.min(24, Math.ceil((minutes - index * minutesPerDay) / 60)) : null,
  }));
}

/** The stay as query parameters or hidden form fields. */
export function stayQuery({ from, to, start_time, end_time }: Stay): Record<string, string> {
  return start_time && end_time ? { from, to, start_time, end_time } : { from, to };
}

/** What a driver means by a part of the day. */
export const dayParts = [
  { name: "morning", start_time: "08:00", end_time: "12:00" },
  { name: "afternoon", start_time: "12:00", end_time: "18:00" },
  { name: "evening", start_time: "18:00", end_time: "24:00" },
] as const;
