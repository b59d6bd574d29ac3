import { fromDate, parseDate, toCalendarDateTime, toZoned } from "@internationalized/date";

export const timeZone = "Europe/Brussels";

/** A calendar day in Brussels, `YYYY-MM-DD`. Never a `Date`, which would shift with the machine's zone. */
export type Day = string;

/** A wall-clock time in Brussels, `HH:MM`. `24:00` ends a day. */
export type Time = string;

export const minuteMs = 60_000;
export const hourMs = 60 * minuteMs;
export const dayMs = 24 * hourMs;
export const minutesPerDay = 24 * 60;

export function isDay(value: string): boolean {
  const midnight = new Date(`${value}T00:00Z`);
  return /^\d{4}-\d\d-\d\d$/.test(value) && midnight.toJSON()?.startsWith(value) === true;
}

export function addDays(day: Day, count: number): Day {
  return new Date(Date.parse(day) + count * dayMs).toISOString().slice(0, 10);
}

export function daysBetween(first: Day, second: Day): number {
  return (Date.parse(second) - Date.parse(first)) / dayMs;
}

/** 0 for Monday to 6 for Sunday. */
export function weekdayOf(day: Day): number {
  return (new Date(`${day}T00:00Z`).getUTCDay() + 6) % 7;
}

export function minutesOf(time: Time): number {
  return Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
}

export function timeOf(minutes: number): Time {
  return `${twoDigits(Math.floor(minutes / 60))}:${twoDigits(minutes % 60)}`;
}

const twoDigits = (number: number) => String(number).padStart(2, "0");

/** What calendars and clocks in Brussels show at an instant. */
export function wallClock(instant: Date): { day: Day; time: Time } {
  const shown = new Date(instant.getTime() + offsetMs(instant)).toISOString();
  return { day: shown.slice(0, 10), time: shown.slice(11, 16) };
}

/** ISO 8601 with Brussels' offset, so that its digits are those on the clock. */
export function brusselsTimestamp(instant: Date): string {
  return fromDate(instant, timeZone).toString().replace(`[${timeZone}]`, "");
}

export function today(now: Date): Day {
  return wallClock(now).day;
}

const offsetsByHour = new Map<number, number>();
const maxRememberedOffsets = 2000;

/**
 * The time zone rules are slow to ask, and a search asks about the same few days again and again.
 * A plain map, because the widget has no room for lru-cache.
 */
function offsetDuring(utcHour: number): number {
  const known = offsetsByHour.get(utcHour);
  if (known !== undefined) return known;
  if (offsetsByHour.size > maxRememberedOffsets) offsetsByHour.clear();
  const offset = fromDate(new Date(utcHour * hourMs), timeZone).offset;
  offsetsByHour.set(utcHour, offset);
  return offset;
}

/** The offset of a whole day in UTC, unless the clocks change during it. */
function steadyOffset(instantMs: number): number | undefined {
  const utcDay = Math.floor(instantMs / dayMs);
  const offset = offsetDuring(24 * utcDay);
  return offset === offsetDuring(24 * (utcDay + 1)) ? offset : undefined;
}

export function offsetMs(instant: Date): number {
  return steadyOffset(instant.getTime()) ?? offsetDuring(Math.floor(instant.getTime() / hourMs));
}

/** The instant of a wall-clock time. `occurrence` chooses within the hour that autumn repeats. */
export function instantOf(day: Day, time: Time, occurrence: "earlier" | "later" = "earlier"): Date {
  const shown = Date.parse(day) + minutesOf(time) * minuteMs;
  const offset = steadyOffset(shown);
  if (offset !== undefined && offset === steadyOffset(shown - offset)) return new Date(shown - offset);
  const local = toCalendarDateTime(parseDate(day)).add({ minutes: minutesOf(time) });
  return toZoned(local, timeZone, occurrence).toDate();
}

/** Whether the clocks jump over this time in spring. */
export function isSkipped(day: Day, time: Time): boolean {
  return time !== "24:00" && wallClock(instantOf(day, time)).time !== time;
}

export const minutesAfter = (instant: Date, minutes: number) =>
  new Date(instant.getTime() + minutes * minuteMs);
