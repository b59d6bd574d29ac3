import { z } from "zod";
import { AppError, type ErrorCode, type Reason } from "./app-error";
import {
  addDays,
  type Day,
  daysBetween,
  instantOf,
  isDay,
  isSkipped,
  minuteMs,
  minutesOf,
  type Time,
  timeOf,
  today,
  wallClock,
} from "./brussels-time";
import { flagInput, isAbsent, listOf, optional, parseInput, type RawInput, someOf } from "./input";
import { monthOf } from "./months";
import {
  countDays,
  daysOf,
  endOnLastDay,
  fromNow,
  isTooLateFor,
  overnight,
  periodOf,
  quarterMs,
  type Stay,
  startOfQuarter,
  stayLimits,
  stayOn,
  wallClockMinutes,
  weekdayCodes,
  withoutDays,
} from "./stay";

const dayInput = z
  .string()
  .trim()
  .toLowerCase()
  .refine(
    (value) => value === "today" || value === "tomorrow" || isDay(value) || readMoment(value, Math.floor),
  );

const quarterHour = "([01]\\d|2[0-3]):(00|15|30|45)";
const timeInput = (pattern: string) =>
  optional(z.preprocess(normalTime, z.string().regex(new RegExp(pattern))));

export const stayInput = z.object({
  from: dayInput.describe(
    "First day in Brussels: YYYY-MM-DD, `today` or `tomorrow`. An ISO timestamp also gives the time.",
  ),
  to: optional(dayInput).describe("Last day, included. Defaults to `from`: the same date twice is one day."),
  start_time: timeInput(`^(${quarterHour}|now)$`).describe(
    "Arrival on the first day, HH:MM on the quarter hour. Today it may be `now`.",
  ),
  end_time: timeInput(`^(${quarterHour}|24:00)$`).describe(
    "Departure on the last day. 24:00 ends a day. On a single day, a time before the arrival is the next morning.",
  ),
  weekdays: someOf(weekdayCodes).describe(
    "Only these days of each week from `from` to `to`: the whole day, or `start_time` to `end_time` on each.",
  ),
  except: listOf(z.array(z.string().refine(isDay)).max(stayLimits.maxDays)).describe(
    "With `weekdays`: dates to leave out, as YYYY-MM-DD.",
  ),
  monthly: optional(flagInput).describe(
    "Renews each month until stopped, so it takes no `to`. Day and night, or on `weekdays`.",
  ),
});

export const stayFields = stayInput.keyof().options;

// Every search reads a stay, and a compiled schema does so sooner.
const compiledStay = z.compile(stayInput);

export type StayInput = RawInput<typeof stayInput>;

/** Whether the caller said anything about a stay, where giving one is optional. */
export function mentionsStay(input: StayInput): boolean {
  return stayFields.flatMap((field) => input[field]).some((value) => !isAbsent(value) && value !== false);
}

/** Reads a requested stay and applies every rule on dates and times. One that has just begun starts now. */
export function parseStay(input: StayInput, now: Date): Stay {
  const asked = readStay(input, now);
  const refuse = refuser(now);
  if (isTooLateFor(asked, now)) {
    if (asked.from < today(now)) throw refuse("start_in_past", "day", "from");
    throw asked.weekdays
      ? refuse("start_in_past", "pattern", "from")
      : refuse("start_in_past", "time", "start_time");
  }
  checkStayShape(asked, now);
  return fromNow(asked, now);
}

/** Reads the fields without judging the stay that they make. */
export function readStay(input: StayInput, now: Date): Stay {
  const refuse = refuser(now);
  const given = parseInput(compiledStay, input, {
    from: () => refuse("invalid_date", input.from ? "format" : "missing", "from"),
    to: () => refuse("invalid_date", "format", "to"),
    start_time: () => refuse("invalid_time", "format", "start_time"),
    end_time: () => refuse("invalid_time", "format", "end_time"),
    weekdays: () => refuse("invalid_input", "weekday", "weekdays"),
    except: () => refuse("invalid_date", "format", "except"),
    monthly: () => refuse("invalid_input", "monthly", "monthly"),
  });
  if (given.monthly && given.to) throw refuse("invalid_input", "monthly_with_to", "to");
  if (given.except && (given.monthly || !given.weekdays)) throw refuse("invalid_input", "except", "except");
  const thisQuarter = wallClock(startOfQuarter(now)).time;
  const startsNow = given.start_time === "now";
  const first = readEnd(given.from, startsNow ? thisQuarter : given.start_time, "start_time", now);
  if (startsNow && first.day !== today(now)) throw refuse("invalid_time", "now_is_today", "start_time");
  const last = readEnd(
    given.to && given.to !== given.from ? given.to : first.day,
    given.end_time,
    "end_time",
    now,
  );
  // A timestamp at one end only leaves the other day whole, or what remains of it.
  const opening = first.day === today(now) ? thisQuarter : "00:00";
  const start_time = first.time ?? (last.isStamped ? opening : null);
  const end_time = last.time ?? (first.isStamped ? "24:00" : null);
  if (!start_time !== !end_time) {
    throw refuse("invalid_time", "both_or_neither", start_time ? "end_time" : "start_time");
  }
  const stay = { from: first.day, to: last.day, start_time, end_time };
  if (given.weekdays || given.monthly) return recurring(stay, given, now);
  // A timestamp says on which day the stay ends.
  const read = endOnLastDay(last.isStamped ? stay : overnight(stay));
  return startsNow ? longEnough(read, thisQuarter) : read;
}

/** A pattern or a monthly stay. Hours by the month, without weekdays, are those hours on every day. */
function recurring(days: Stay, given: z.output<typeof stayInput>, now: Date): Stay {
  const { monthly, except = [], weekdays = days.start_time && weekdayCodes } = given;
  // Far more than the limits allow, and few enough to list.
  if (daysBetween(days.from, days.to) > 7 * stayLimits.maxDays)
    throw refuser(now)("too_far_ahead", "days", "to");
  const stay: Stay = {
    ...days,
    end_time: days.end_time === "00:00" ? "24:00" : days.end_time,
    ...(weekdays && { weekdays: weekdayCodes.filter((code) => weekdays.includes(code)) }),
    ...(monthly && { monthly, to: monthOf(days.from, 0).to }),
  };
  return withoutDays(
    stay,
    daysOf(stay).filter((day) => except.includes(day)),
  );
}

/** She chose no start, so a stay that would be too short begins earlier instead of being refused. */
function longEnough(stay: Stay, start: Time): Stay {
  const minutes = wallClockMinutes(stay);
  if (minutes <= 0 || minutes >= stayLimits.minMinutes) return stay;
  return { ...stay, start_time: timeOf(Math.max(0, minutesOf(start) + minutes - stayLimits.minMinutes)) };
}

/** One end of a stay: its day, and the time that stands in the day's timestamp or beside it. */
function readEnd(day: string, time: Time | undefined, field: "start_time" | "end_time", now: Date) {
  const moment = readMoment(day, field === "start_time" ? Math.floor : Math.ceil);
  if (!moment) return { day: namedDay(day, now), time, isStamped: false };
  if (time && moment.bareDay) return { day: moment.bareDay, time, isStamped: false };
  if (time && time !== moment.time) throw refuser(now)("invalid_time", "two_times", field);
  return { ...moment, isStamped: true };
}

/** The rules that also hold for a stay that has begun, such as one being extended. */
export function checkStayShape(stay: Stay, now: Date): void {
  const refuse = refuser(now);
  if (stay.to < stay.from) throw refuse("end_before_start", "day", "to");
  if (countDays(stay) > stayLimits.maxDays)
    throw refuse("period_too_long", stay.weekdays ? "pattern" : "days", "to");
  const [first, ...later] = stay.weekdays ? daysOf(stay) : [stay.from];
  if (!first) throw refuse("invalid_input", stay.except ? "no_days_left" : "no_weekday_in_range", "to");
  const last = stay.weekdays && !stay.monthly ? stayOn(stay, later.at(-1) ?? first) : stay;
  if (daysBetween(today(now), last.to) > stayLimits.maxDaysAhead)
    throw stay.monthly ? refuse("too_far_ahead", "monthly", "from") : refuse("too_far_ahead", "days", "to");
  checkTimes(stay.weekdays ? stayOn(stay, first) : stay, now);
  // A pattern's days are all alike, but for the hour that spring skips.
  if (stay.monthly || ![stay.start_time, stay.end_time].some((time) => time?.startsWith("02"))) return;
  for (const day of later) checkTimes(stayOn(stay, day), now);
}

function checkTimes(stay: Stay, now: Date): void {
  if (!stay.start_time || !stay.end_time) return;
  const refuse = refuser(now);
  const ends: [string, Day, Time][] = [
    ["start_time", stay.from, stay.start_time],
    ["end_time", stay.to, stay.end_time],
  ];
  for (const [field, day, time] of ends) {
    if (isSkipped(day, time)) throw refuse("invalid_time", "skipped", field);
  }
  const shownMinutes = wallClockMinutes(stay);
  if (shownMinutes < 0) throw refuse("end_before_start", "time", "end_time");
  const { start, end } = periodOf(stay);
  if (shownMinutes === 0 || end.getTime() - start.getTime() < stayLimits.minMinutes * minuteMs) {
    throw refuse("invalid_time", "too_short", "end_time");
  }
}

function namedDay(name: string, now: Date): Day {
  if (name === "today") return today(now);
  return name === "tomorrow" ? addDays(today(now), 1) : name;
}

/** An assistant may not know the date, so every sentence can state it. */
function refuser(now: Date) {
  return <Code extends ErrorCode>(code: Code, reason: Reason<Code>, field: string) =>
    new AppError(code, reason, {
      field,
      params: {
        today: today(now),
        earliestTime: wallClock(startOfQuarter(now)).time,
        tomorrow: addDays(today(now), 1),
        lastDay: addDays(today(now), stayLimits.maxDaysAhead),
        ...stayLimits,
      },
    });
}

const writtenTime = /^(\d{1,2})(?:[:.hu](\d\d)(?::00)?|[hu])$/;

/** `9:00`, `9h30`, `9u` and `09:00:00` as `HH:MM`, and `23:59` as the day's end. The schema judges anything else. */
function normalTime(value: unknown): unknown {
  if (typeof value !== "string") return value;
  const text = value.trim().toLowerCase();
  const [, hours, minutes = "00"] = writtenTime.exec(text) ?? [];
  return hours ? `${hours.padStart(2, "0")}:${minutes}`.replace("23:59", "24:00") : text;
}

// In a query string an unescaped plus arrives as a space.
const timestamp =
  /^(\d{4}-\d\d-\d\d)[t ]((?:[01]\d|2[0-3]):[0-5]\d)(?::[0-5]\d(?:\.\d+)?)?(z|[-+ ](?:0\d|1[0-4]):?[0-5]\d)?$/i;

interface Moment {
  day: Day;
  time: Time;
  /** The day as written, if the timestamp is at midnight: that is how programs write a bare date. */
  bareDay?: Day;
}

/** An ISO timestamp in Brussels, which is also where one without an offset lies, on a quarter hour. */
function readMoment(text: string, round: (quarters: number) => number): Moment | undefined {
  const [, day, time, offset] = timestamp.exec(text) ?? [];
  if (!day || !time || !isDay(day)) return undefined;
  const instant = offset
    ? new Date(`${day}T${time}${offset.replace(" ", "+").toUpperCase()}`)
    : instantOf(day, time);
  const shown = wallClock(new Date(round(instant.getTime() / quarterMs) * quarterMs));
  return isDay(shown.day) ? { ...shown, bareDay: time === "00:00" ? day : undefined } : undefined;
}
