import { dayMs, minutesOf, minutesPerDay, offsetMs, type Time, timeOf } from "./brussels-time";
import { type HoursRule, readHoursRules, type Span } from "./hours-rules";
import { type Period, quarterMs } from "./stay";

/** One `0` or `1` for each wall-clock quarter hour of the week from Monday 00:00: a `bit(672)`. */
export type WeekMask = string;

export interface TimeRange {
  start: Time;
  end: Time;
}

const quartersPerDay = 96;
const quartersPerWeek = 7 * quartersPerDay;
const weekdayNames = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];

export const alwaysOpen: WeekMask = "1".repeat(quartersPerWeek);

/** The place in a `WeekMask` of the quarter hour that an instant lies in. */
export function quarterOfWeek(instant: Date): number {
  // The epoch fell on a Thursday.
  const sinceMonday = 3 * dayMs;
  return Math.floor((instant.getTime() + offsetMs(instant) + sinceMonday) / quarterMs) % quartersPerWeek;
}

/** The quarter hours of the week that a period touches. */
export function maskOf({ start, end }: Period): WeekMask {
  const mask = new Array<string>(quartersPerWeek).fill("0");
  // Two weeks touch every quarter hour, even when spring skips four of them once.
  const stop = Math.min(end.getTime(), start.getTime() + 15 * dayMs);
  for (let instant = start.getTime(); instant < stop; instant += quarterMs) {
    mask[quarterOfWeek(new Date(instant))] = "1";
  }
  return mask.join("");
}

export function isOpenDuring(hours: WeekMask, period: Period): boolean {
  return (
    hours === alwaysOpen || [...maskOf(period)].every((bit, index) => bit === "0" || hours[index] === "1")
  );
}

/** The open ranges of each weekday, Monday first. */
export function rangesByWeekday(hours: WeekMask): TimeRange[][] {
  return weekdayNames.map((_, weekday) =>
    [...hours.slice(weekday * quartersPerDay, (weekday + 1) * quartersPerDay).matchAll(/1+/g)].map((run) => ({
      start: timeOf(run.index * 15),
      end: timeOf((run.index + run[0].length) * 15),
    })),
  );
}

/** The reverse of `rangesByWeekday`. A range that ends at or before its start runs past midnight. */
export function maskOfRanges(week: TimeRange[][]): WeekMask {
  const mask = new Array<number>(quartersPerWeek).fill(0);
  for (const [weekday, ranges] of week.entries()) {
    const spans = ranges.map(
      ({ start, end }): Span => [minutesOf(start), minutesOf(end) + (end > start ? 0 : minutesPerDay)],
    );
    mark(mask, weekday, spans, 1);
  }
  return mask.join("");
}

function mark(mask: number[], weekday: number, spans: Span[], bit: 0 | 1): void {
  for (const [start, end] of spans) {
    for (let quarter = start / 15; quarter < end / 15; quarter++) {
      mask[(weekday * quartersPerDay + quarter) % quartersPerWeek] = bit;
    }
  }
}

/** Runs of neighbouring weekdays with the same hours. Closed days are left out. */
function groupWeekdays(hours: WeekMask): { first: number; last: number; ranges: TimeRange[] }[] {
  const groups: ReturnType<typeof groupWeekdays> = [];
  rangesByWeekday(hours).forEach((ranges, weekday) => {
    const previous = groups.at(-1);
    if (previous && JSON.stringify(previous.ranges) === JSON.stringify(ranges)) previous.last = weekday;
    else groups.push({ first: weekday, last: weekday, ranges });
  });
  return groups.filter(({ ranges }) => ranges.length > 0);
}

const notations = new Map<WeekMask, string>();
const maxRememberedNotations = 1000;

/** `Mo-Fr 08:00-17:30; Sa-Su 00:00-24:00`, or `null` for a spot that is always open. */
export function writeOpeningHours(hours: WeekMask): string | null {
  if (hours === alwaysOpen) return null;
  // Many spots share the same few schedules, and a search writes one for each result.
  if (notations.size > maxRememberedNotations) notations.clear();
  const notation = notations.get(hours) ?? notationOf(hours);
  notations.set(hours, notation);
  return notation;
}

function notationOf(hours: WeekMask): string {
  return groupWeekdays(hours)
    .map(({ first, last, ranges }) => {
      const days = first === last ? weekdayNames[first] : `${weekdayNames[first]}-${weekdayNames[last]}`;
      return `${days} ${ranges.map(({ start, end }) => `${start}-${end}`).join(",")}`;
    })
    .join("; ");
}

/** The one week that the text means, if there is one. It reads all that `writeOpeningHours` writes. */
export function readOpeningHours(notation: string | null): WeekMask | undefined {
  const [week, other] = readingsOfHours(notation ?? "");
  return other ? undefined : week;
}

/** Each week that typed hours may mean: none if they cannot be read or never open, several if they are ambiguous. */
export function readingsOfHours(text: string): WeekMask[] {
  if (text.trim() === "") return [alwaysOpen];
  const weeks = readHoursRules(text.trim()).flatMap((rules) => [
    weekOf(rules, "replaces"),
    weekOf(rules, "adds"),
  ]);
  return [...new Set(weeks)].filter((week) => week.includes("1"));
}

/**
 * A later rule for a day replaces an earlier one that it overlaps, as in OpenStreetMap. One that stands
 * apart from it may be meant either way.
 */
function weekOf(rules: HoursRule[], apart: "replaces" | "adds"): WeekMask {
  const week = weekdayNames.map(() => ({ open: [] as Span[], closed: [] as Span[] }));
  for (const { days, spans, closes } of rules) {
    for (const day of week.filter((_, weekday) => days.includes(weekday))) {
      const overlaps = day.open.some(([start, end]) => spans.some(([from, to]) => from < end && start < to));
      if (closes) {
        day.closed.push(...spans);
        // The night that starts on a closed day is closed too.
        day.open = day.open.filter(
          ([start]) => !spans.some(([from, to]) => from <= start && to === minutesPerDay),
        );
      } else if (overlaps || apart === "replaces") Object.assign(day, { open: [...spans], closed: [] });
      else day.open.push(...spans);
    }
  }
  const mask = new Array<number>(quartersPerWeek).fill(0);
  for (const [weekday, { open }] of week.entries()) mark(mask, weekday, open, 1);
  for (const [weekday, { closed }] of week.entries()) mark(mask, weekday, closed, 0);
  return mask.join("");
}
