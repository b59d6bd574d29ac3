import {
  addDays,
  type Day,
  daysBetween,
  instantOf,
  isSkipped,
  minuteMs,
  minutesOf,
  minutesPerDay,
  type Time,
  today,
  wallClock,
  weekdayOf,
} from "./brussels-time";
import { monthOf } from "./months";

export const weekdayCodes = ["mo", "tu", "we", "th", "fr", "sa", "su"] as const;
export type Weekday = (typeof weekdayCodes)[number];

/** Both days are included. The times are both set or both `null`, which means whole days. */
export interface Stay {
  from: Day;
  to: Day;
  start_time: Time | null;
  end_time: Time | null;
  /** Makes it a pattern: one period on each such day, with the times on each. In the week's order. */
  weekdays?: Weekday[];
  /** Days of the pattern that are left out, in order. */
  except?: Day[];
  /** It renews, and `to` is the last day of its latest month. */
  monthly?: boolean;
}

export type StayEnd = Pick<Stay, "to" | "end_time">;

/** From `start` up to, but not including, `end`. */
export interface Period {
  start: Date;
  end: Date;
}

/** What is priced as one: a whole day, or up to 24 wall-clock hours of a timed stay. */
export interface StayPart {
  /** The day on which most of it lies, or the first on a tie. */
  day: Day;
  isWeekend: boolean;
  /** How many days after the stay's first it begins. */
  offset: number;
  /** Started hours, or `null` for a whole day. */
  hours: number | null;
}

export const stayLimits = {
  maxDays: 70,
  /** Bancontact payments can be refunded for 180 days. */
  maxDaysAhead: 170,
  /** For an extension, from the day of booking. It leaves time to report a problem and to refund it. */
  maxDaysAfterBooking: 175,
  /** A monthly stay holds this many days beyond its latest month: all that others can book, and time to renew. */
  daysHeldAhead: 170 + 14,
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
export function stayOf({ from, to, start_time, end_time, weekdays, except, monthly }: Stay): Stay {
  return {
    from,
    to,
    start_time,
    end_time,
    ...(weekdays && { weekdays }),
    ...(except?.length && { except }),
    ...(monthly && { monthly }),
  };
}

/** Whether it is more than one unbroken stretch with a known end. */
export const isRecurring = ({ weekdays, monthly }: Stay): boolean => Boolean(weekdays || monthly);

/** The days on which a pattern has a period, or all that another stay touches. */
export function daysOf(stay: Stay): Day[] {
  return offsetsOf(stay).map((offset) => addDays(stay.from, offset));
}

function offsetsOf({ from, to, weekdays, except = [] }: Stay): number[] {
  const all = Array.from({ length: daysBetween(from, to) + 1 }, (_, offset) => offset);
  if (!weekdays) return all;
  const first = weekdayOf(from);
  const isChosen = weekdayCodes.map((code) => weekdays.includes(code));
  const leftOut = except.map((day) => daysBetween(from, day));
  return all.filter((offset) => isChosen[(first + offset) % 7] && !leftOut.includes(offset));
}

/** A pattern's periods, or the calendar days touched: 22 April to 22 April is one. */
export function countDays(stay: Stay): number {
  return stay.weekdays ? offsetsOf(stay).length : daysBetween(stay.from, stay.to) + 1;
}

/** A pattern's period on one of its days, as a stay of its own. An end not after the start lies on the next day. */
export function stayOn({ start_time, end_time }: Stay, day: Day): Stay {
  const isOvernight = start_time && end_time && end_time <= start_time;
  return { from: day, to: isOvernight ? addDays(day, 1) : day, start_time, end_time };
}

/** The pattern without some more of its days. */
export function withoutDays(stay: Stay, days: Day[]): Stay {
  return stayOf({ ...stay, except: [...new Set([...(stay.except ?? []), ...days])].sort() });
}

/** The stretches of time that a stay buys, in order. */
export function periodsOf(stay: Stay): Period[] {
  return stay.weekdays ? daysOf(stay).map((day) => periodOn(stay, day)) : [periodOf(stay)];
}

export function periodOn(pattern: Stay, day: Day): Period {
  const { to, start_time, end_time } = stayOn(pattern, day);
  return { start: firstShowing(day, start_time ?? "00:00"), end: firstShowing(to, end_time ?? "24:00") };
}

/** When the clocks first show a time or pass it. Two patterns that adjoin then do so on every night of the year. */
function firstShowing(day: Day, time: Time): Date {
  return instantOf(day, time.startsWith("02") && isSkipped(day, time) ? "03:00" : time);
}

/** From a stay's first moment to its last. A month runs to its end, even if a pattern's last period is earlier. */
export function periodOf(stay: Stay): Period {
  if (!stay.weekdays) {
    return {
      start: instantOf(stay.from, stay.start_time ?? "00:00", "earlier"),
      end: instantOf(stay.to, stay.end_time ?? "24:00", "later"),
    };
  }
  const offsets = offsetsOf(stay);
  const periodAt = (offset = 0) => periodOn(stay, addDays(stay.from, offset));
  const [{ start }, { end }] = [periodAt(offsets[0]), periodAt(offsets.at(-1))];
  const monthEnd = instantOf(stay.to, "24:00");
  return { start, end: stay.monthly && monthEnd > end ? monthEnd : end };
}

export function startOfQuarter(instant: Date): Date {
  return new Date(Math.floor(instant.getTime() / quarterMs) * quarterMs);
}

/** What is under way needs the spot only from now on. */
export function fromThisQuarter({ start, end }: Period, now: Date): Period {
  return { start: start < now ? startOfQuarter(now) : start, end };
}

/** A stay as far as it needs a space: a monthly one far beyond its month, unless it has a last day. */
export function heldStay(stay: Stay, lastDay: Day | null = null): Stay {
  return stay.monthly ? { ...stay, to: lastDay ?? addDays(stay.to, stayLimits.daysHeldAhead) } : stay;
}

/** The time for which a stay still needs a space. */
export function neededPeriods(stay: Stay, now: Date, lastDay: Day | null = null): Period[] {
  return periodsOf(heldStay(stay, lastDay))
    .map((period) => fromThisQuarter(period, now))
    .filter(({ start, end }) => start < end);
}

/** Whether a stay has ended, or began more than a little while ago. Whole days can begin all through the first. */
export function isTooLateFor(stay: Stay, now: Date): boolean {
  if (stay.from > today(now)) return false;
  if (stay.weekdays) {
    const [first = stay.from] = daysOf(stay);
    return (stay.monthly && stay.from < today(now)) || isTooLateFor(stayOn(stay, first), now);
  }
  const lastStart = instantOf(stay.from, stay.start_time ?? "24:00", "later");
  if (lastStart > now) return false;
  const lateMinutes = (startOfQuarter(now).getTime() - lastStart.getTime()) / minuteMs;
  return lateMinutes > stayLimits.lateStartMinutes || periodOf(stay).end <= now;
}

/** What is left of a stay whose start has passed. A timed one keeps the shortest length that can be booked. */
export function fromNow(stay: Stay, now: Date): Stay {
  const day = today(now);
  if (stay.from > day) return stay;
  if (stay.weekdays && !isTooLateFor(stay, now)) return stay;
  if (stay.weekdays)
    return startingOn(stay, isTooLateFor(startingOn(stay, day), now) ? addDays(day, 1) : day);
  if (!stay.start_time) return startingOn(stay, day);
  const { start, end } = periodOf(stay);
  const latest = Math.min(startOfQuarter(now).getTime(), end.getTime() - stayLimits.minMinutes * minuteMs);
  const first = wallClock(new Date(Math.max(start.getTime(), latest)));
  const left = { ...stay, from: first.day, start_time: first.time };
  // In the hour that autumn repeats, a later start can read like the end.
  return wallClockMinutes(left) > 0 ? left : stay;
}

function startingOn(stay: Stay, from: Day): Stay {
  return { ...stay, from, to: stay.monthly ? monthOf(from, 0).to : stay.to };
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

/** What a stay is priced by. For a monthly one, that is one week. */
export function partsOf(stay: Stay): StayPart[] {
  const { from, weekdays, start_time } = stay;
  const priced = stay.monthly ? { ...stay, to: addDays(from, 6) } : stay;
  const minutes = wallClockMinutes(weekdays ? stayOn(stay, from) : priced);
  const beforeMidnight = minutesPerDay - minutesOf(start_time ?? "00:00");
  const firstWeekday = weekdayOf(from);
  function part(offset: number, length: number): StayPart {
    const mostlyOn = length > 2 * beforeMidnight ? offset + 1 : offset;
    const hours = start_time ? Math.ceil(length / 60) : null;
    return { day: addDays(from, mostlyOn), isWeekend: (firstWeekday + mostlyOn) % 7 >= 5, offset, hours };
  }
  if (weekdays) return offsetsOf(priced).map((offset) => part(offset, minutes));
  return Array.from({ length: Math.ceil(minutes / minutesPerDay) }, (_, offset) =>
    part(offset, Math.min(minutesPerDay, minutes - offset * minutesPerDay)),
  );
}

/** The stay as it can be asked for again: query parameters, hidden form fields or a tool's arguments. */
export function stayQuery(stay: Stay): Record<string, string> {
  const { from, to, start_time, end_time, weekdays, except, monthly } = stay;
  return {
    from,
    ...(monthly ? { monthly: "true" } : { to }),
    ...(start_time && end_time && { start_time, end_time }),
    ...(weekdays && { weekdays: weekdays.join() }),
    ...(except?.length && { except: except.join() }),
  };
}

/** What a driver means by a part of the day. */
export const dayParts = [
  { name: "morning", start_time: "08:00", end_time: "12:00" },
  { name: "afternoon", start_time: "12:00", end_time: "18:00" },
  { name: "evening", start_time: "18:00", end_time: "24:00" },
] as const;
