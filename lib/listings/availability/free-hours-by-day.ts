import { type Day, minuteMs, offsetMs, timeOf } from "@/lib/core/brussels-time";
import { fromThisQuarter, type Period, periodOf, quarterMs, stayLimits, wholeDays } from "@/lib/core/stay";
import { quarterOfWeek, quartersPerDay, type TimeRange } from "@/lib/core/weekly-hours";
import type { Platform } from "@/lib/platform/context";
import type { SpotRow } from "../tables";
import { type PeriodMs, readFullPeriods } from "./occupancy";

export interface FreeDay {
  day: Day;
  wholeDay: boolean;
  hours: TimeRange[];
}

type Schedule = Pick<SpotRow, "id" | "weeklyHours" | "noticeMinutes">;

/**
 * When a spot is open, has a free space and gets its notice: `is_offered`, quarter hour by quarter hour.
 * One query serves all of `spots`, and the function that it gives works out one of them. `days` are in order.
 */
export async function freeHoursByDay(
  { db, clock }: Pick<Platform, "db" | "clock">,
  spots: Schedule[],
  days: Day[],
  /** What the reader holds herself, and so is free to her. */
  held: Period[] = [],
): Promise<(spot: Schedule) => FreeDay[]> {
  const [first, last] = [days[0], days.at(-1)];
  if (!first || !last || spots.length === 0) return () => [];
  const now = clock.now();
  const ids = spots.map(({ id }) => id);
  const fullOf = await readFullPeriods(db, ids, periodOf(wholeDays(first, last)), held);
  const quarters = days.map((day) => quartersOf(day, now));

  return (spot) => {
    const tooSoon = { startMs: -Infinity, endMs: now.getTime() + spot.noticeMinutes * minuteMs };
    const taken = [...fullOf(spot.id), ...(spot.noticeMinutes > 0 ? [tooSoon] : [])];
    return quarters.map((each) => freeDay(each, spot, taken));
  };
}

/** What is left of a day, counted in quarter hours from `startMs`. */
interface Quarters extends PeriodMs {
  day: Day;
  count: number;
  placeInWeek(quarter: number): number;
}

function quartersOf(day: Day, now: Date): Quarters {
  const { start, end } = fromThisQuarter(periodOf(wholeDays(day)), now);
  const [startMs, endMs, first] = [start.getTime(), end.getTime(), quarterOfWeek(start)];
  const placeInWeek =
    offsetMs(start) === offsetMs(end)
      ? (quarter: number) => first + quarter
      : (quarter: number) => quarterOfWeek(new Date(startMs + quarter * quarterMs));
  return { day, startMs, endMs, count: (endMs - startMs) / quarterMs, placeInWeek };
}

const fewestQuarters = stayLimits.minMinutes / stayLimits.stepMinutes;

function freeDay(quarters: Quarters, { weeklyHours }: Schedule, taken: PeriodMs[]): FreeDay {
  const { day, startMs, endMs, count, placeInWeek } = quarters;
  const takenToday = taken.filter((period) => period.startMs < endMs && startMs < period.endMs);
  const runs: { first: number; end: number }[] = [];
  for (let quarter = 0, at = startMs; quarter < count; quarter++, at += quarterMs) {
    if (weeklyHours[placeInWeek(quarter)] !== "1") continue;
    if (takenToday.some((period) => period.startMs < at + quarterMs && at < period.endMs)) continue;
    const run = runs.at(-1);
    if (run?.end === quarter) run.end++;
    else runs.push({ first: quarter, end: quarter + 1 });
  }
  const timeAt = (quarter: number) =>
    quarter === count ? "24:00" : timeOf((placeInWeek(quarter) % quartersPerDay) * stayLimits.stepMinutes);
  return {
    day,
    wholeDay: runs.some(({ first, end }) => end - first === count),
    hours: runs
      .filter(({ first, end }) => end - first >= fewestQuarters)
      .map(({ first, end }) => ({ start: timeAt(first), end: timeAt(end) })),
  };
}
