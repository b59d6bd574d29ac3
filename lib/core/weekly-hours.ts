import { dayMs, minutesOf, minutesPerDay, offsetMs, type Time, timeOf } from "./brussels-time";
import { type Period, quarterMs } from "./stay";

/** One `0` or `1` for each wall-clock quarter hour of the week from Monday 00:00: a `bit(672)`. */
export type WeekMask = string;

export interface TimeRange {
  start: Time;
  end: Time;
}

/** Minutes from the midnight at which its day begins. The end may lie in the next day. */
export type Span = [start: number, end: number];

export const quartersPerDay = 96;
export const quartersPerWeek = 7 * quartersPerDay;
const weekdayNames = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];

export const alwaysOpen: WeekMask = "1".repeat(quartersPerWeek);

/** The place in a `WeekMask` of the quarter hour that an instant lies in. */
export function quarterOfWeek(instant: Date): number {
  // The epoch fell on a Thursday.
  const sinceMonday = 3 * dayMs;
  return Math.floor((instant.getTime() + offsetMs(instant) + sinceMonday) / quarterMs) % quartersPerWeek;
}

/** The quarter hours of the week that these periods touch. */
export function maskOf(periods: Period[]): WeekMask {
  const mask = new Uint8Array(quartersPerWeek).fill(closedCode);
  for (const { start, end } of periods) {
    // Two weeks touch every quarter hour, even when spring skips four of them once.
    const stop = new Date(Math.min(end.getTime(), start.getTime() + 15 * dayMs));
    const [first, isSteady] = [quarterOfWeek(start), offsetMs(start) === offsetMs(stop)];
    for (let count = 0, at = start.getTime(); at < stop.getTime(); count++, at += quarterMs) {
      mask[isSteady ? (first + count) % quartersPerWeek : quarterOfWeek(new Date(at))] = openCode;
    }
  }
  return ascii.decode(mask);
}

// Bytes spare joining 672 strings for each of the dozens of masks that an empty search makes.
const [closedCode, openCode, ascii] = ["0".charCodeAt(0), "1".charCodeAt(0), new TextDecoder()];

export function isOpenDuring(hours: WeekMask, periods: Period[]): boolean {
  return (
    hours === alwaysOpen || [...maskOf(periods)].every((bit, index) => bit === "0" || hours[index] === "1")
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

/** Opens or closes spans of a weekday in a week of bits. */
export function mark(mask: number[], weekday: number, spans: Span[], bit: 0 | 1): void {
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

/** `Mo-Fr 08:00-17:30; Sa-Su 00:00-24:00`, or `null` for a spot that is always open. */
export function writeOpeningHours(hours: WeekMask): string | null {
  if (hours === alwaysOpen) return null;
  return groupWeekdays(hours)
    .map(({ first, last, ranges }) => {
      const days = first === last ? weekdayNames[first] : `${weekdayNames[first]}-${weekdayNames[last]}`;
      return `${days} ${ranges.map(({ start, end }) => `${start}-${end}`).join(",")}`;
    })
    .join("; ");
}
