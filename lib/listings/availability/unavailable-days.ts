import { addDays, type Day } from "@/lib/core/brussels-time";
import {
  countDays,
  daysOf,
  fromThisQuarter,
  heldStay,
  type Period,
  periodOf,
  periodOn,
  type Stay,
  wholeDays,
  withoutDays,
} from "@/lib/core/stay";
import { isOpenDuring } from "@/lib/core/weekly-hours";
import type { Store } from "@/lib/platform/context";
import type { SpotRow } from "../tables";
import { noticeGiven } from "./availability-filter";
import { readFullPeriods } from "./occupancy";

type Schedule = Pick<SpotRow, "id" | "weeklyHours" | "noticeMinutes">;

/**
 * The days of a pattern or a monthly stay that a spot cannot offer: `is_offered`, period by period.
 * One query serves all of `spots`, and the function that it gives works out one of them.
 */
export async function unavailableDays(
  { db, clock }: Store,
  spots: Schedule[],
  stay: Stay,
): Promise<(spot: Schedule) => Day[]> {
  if (spots.length === 0) return () => [];
  const [now, held] = [clock.now(), heldStay(stay)];
  // A period may run into the day after the last.
  const within = periodOf(wholeDays(held.from, addDays(held.to, 1)));
  const fullOf = await readFullPeriods(
    db,
    spots.map(({ id }) => id),
    within,
  );
  const needed = daysOf(held).map((day) => ({ day, period: fromThisQuarter(periodOn(stay, day), now) }));

  return (spot) => {
    const full = fullOf(spot.id);
    const isUnavailable = (period: Period) =>
      noticeGiven(period.start, now) < spot.noticeMinutes ||
      !isOpenDuring(spot.weeklyHours, [period]) ||
      full.some(({ startMs, endMs }) => startMs < period.end.getTime() && period.start.getTime() < endMs);
    return needed.filter(({ period }) => isUnavailable(period)).map(({ day }) => day);
  };
}

/** How many days a pattern can do without and still be worth offering: one, or a fifth of them. */
export function fewDaysOf(stay: Stay): number {
  if (!stay.weekdays || stay.monthly) return 0;
  const count = countDays(stay);
  return count > 1 ? Math.max(1, Math.floor(count / 5)) : 0;
}

/** The pattern without these days, if they are only a few. */
export function restOfPattern(stay: Stay, days: Day[]): Stay | undefined {
  return days.length > 0 && days.length <= fewDaysOf(stay) ? withoutDays(stay, days) : undefined;
}
