import { type Day, minutesOf, minutesPerDay, timeOf, wallClock, weekdayOf } from "@/lib/core/brussels-time";
import { startOfQuarter, stayLimits } from "@/lib/core/stay";
import { rangesByWeekday, type WeekMask } from "@/lib/core/weekly-hours";
import type { Hours } from "./time-fields";

const usual = { start: minutesOf("09:00"), end: minutesOf("17:00"), shortest: 120 };

/** Where the time fields start: office hours, moved on where today's have begun. */
export function suggestHours(firstDay: Day, now: Date): Hours {
  const start = Math.max(usual.start, earliestStart(firstDay, now));
  return hoursBetween(start, Math.min(Math.max(usual.end, start + usual.shortest), minutesPerDay));
}

/** The longest stay that a spot's opening hours still allow on a day, if any. */
export function suggestOpenHours(week: WeekMask, day: Day, now: Date): Hours | undefined {
  const [longest] = (rangesByWeekday(week)[weekdayOf(day)] ?? [])
    .map(({ start, end }) => ({
      start: Math.max(minutesOf(start), earliestStart(day, now)),
      end: minutesOf(end),
    }))
    .filter(({ start, end }) => end - start >= stayLimits.minMinutes)
    .sort((a, b) => b.end - b.start - (a.end - a.start));
  return longest && hoursBetween(longest.start, longest.end);
}

function earliestStart(day: Day, now: Date): number {
  const quarter = wallClock(startOfQuarter(now));
  return day === quarter.day ? minutesOf(quarter.time) : 0;
}

const hoursBetween = (start: number, end: number): Hours => ({
  start_time: timeOf(start),
  end_time: timeOf(end),
});
