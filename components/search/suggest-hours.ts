import { type Day, minutesOf, minutesPerDay, timeOf, wallClock } from "@/lib/core/brussels-time";
import { stayLimits } from "@/lib/core/stay";
import type { Hours } from "./time-fields";

const usual = { start: minutesOf("09:00"), end: minutesOf("17:00"), shortest: 120 };

/** Where the time fields start: office hours, moved on where today's have begun. */
export function suggestHours(firstDay: Day, now: Date): Hours {
  const { day, time } = wallClock(now);
  const { stepMinutes } = stayLimits;
  const nextQuarter = Math.min(
    Math.ceil(minutesOf(time) / stepMinutes) * stepMinutes,
    minutesPerDay - stepMinutes,
  );
  const start = firstDay === day ? Math.max(usual.start, nextQuarter) : usual.start;
  const end = Math.min(Math.max(usual.end, start + usual.shortest), minutesPerDay);
  return { start_time: timeOf(start), end_time: timeOf(end) };
}
