import { sql } from "drizzle-orm";
import { type Day, minuteMs } from "@/lib/core/brussels-time";
import { neededPeriod, type Period, quarterMs, stayDuring, stayLimits, wholeDays } from "@/lib/core/stay";
import { quarterOfWeek, type TimeRange } from "@/lib/core/weekly-hours";
import { rangeLiteral } from "@/lib/platform/columns";
import type { Platform } from "@/lib/platform/context";
import type { SpotRow } from "../tables";
import { noticeGiven } from "./availability-filter";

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
  held?: Period,
): Promise<FreeDay[]> {
  const now = clock.now();
  const { rows: full } = await db.execute<{ startMs: number; endMs: number }>(sql`
    select date_part('epoch', lower(during)) * 1000 as "startMs", date_part('epoch', upper(during)) * 1000 as "endMs"
    from spots, unnest(full_during - multirange(${held ? rangeLiteral(held) : "empty"}::tstzrange)) as during
    where id = ${spot.id}`);

  return days.map((day) => {
    const { start, end } = neededPeriod(wholeDays(day), now);
    const [first, last] = [start.getTime(), end.getTime()];
    const taken = full.filter(({ startMs, endMs }) => startMs < last && endMs > first);
    const runs: Period[] = [];
    for (let at = first; at < last; at += quarterMs) {
      const quarter = { start: new Date(at), end: new Date(at + quarterMs) };
      const isFree =
        spot.weeklyHours[quarterOfWeek(quarter.start)] === "1" &&
        spot.noticeMinutes <= noticeGiven(quarter.start, now) &&
        !taken.some(({ startMs, endMs }) => startMs < at + quarterMs && endMs > at);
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
