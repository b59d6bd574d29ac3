import { type Day, minuteMs } from "@/lib/core/brussels-time";
import { overlap } from "@/lib/core/periods";
import {
  fromThisQuarter,
  type Period,
  periodOf,
  quarterMs,
  stayDuring,
  stayLimits,
  wholeDays,
} from "@/lib/core/stay";
import { quarterOfWeek, type TimeRange } from "@/lib/core/weekly-hours";
import type { Platform } from "@/lib/platform/context";
import type { SpotRow } from "../tables";
import { noticeGiven } from "./availability-filter";
import { readFullPeriods } from "./occupancy";

export interface FreeDay {
  day: Day;
  wholeDay: boolean;
  hours: TimeRange[];
}

/** When a spot is open, has a free space and gets its notice: `is_offered`, quarter hour by quarter hour. */
export async function freeHoursByDay(
  { db, clock }: Pick<Platform, "db" | "clock">,
  spot: Pick<SpotRow, "id" | "weeklyHours" | "noticeMinutes">,
  days: Day[],
  /** What the reader holds herself, and so is free to her. */
  held: Period[] = [],
): Promise<FreeDay[]> {
  const now = clock.now();
  const full = await readFullPeriods(db, spot.id, held);

  return days.map((day) => {
    const { start, end } = fromThisQuarter(periodOf(wholeDays(day)), now);
    const [first, last] = [start.getTime(), end.getTime()];
    const taken = full.filter((period) => overlap(period, { start, end }));
    const runs: Period[] = [];
    for (let at = first; at < last; at += quarterMs) {
      const quarter = { start: new Date(at), end: new Date(at + quarterMs) };
      const isFree =
        spot.weeklyHours[quarterOfWeek(quarter.start)] === "1" &&
        spot.noticeMinutes <= noticeGiven(quarter.start, now) &&
        !taken.some((period) => overlap(period, quarter));
      const run = runs.at(-1);
      if (isFree && run?.end.getTime() === at) run.end = quarter.end;
      else if (isFree) runs.push(quarter);
    }
    return {
      day,
      wholeDay: runs.some((run) => lengthMs(run) === last - first),
      hours: runs.filter((run) => lengthMs(run) >= stayLimits.minMinutes * minuteMs).map(timeRangeOf),
    };
  });
}

const lengthMs = ({ start, end }: Period) => end.getTime() - start.getTime();

function timeRangeOf(period: Period): TimeRange {
  const { start_time, end_time } = stayDuring(period);
  return { start: start_time ?? "00:00", end: end_time ?? "24:00" };
}
