import type { Day } from "@/lib/core/brussels-time";
import { overlap } from "@/lib/core/periods";
import {
  countDays,
  daysOf,
  fromThisQuarter,
  heldStay,
  periodOn,
  type Stay,
  withoutDays,
} from "@/lib/core/stay";
import { isOpenDuring } from "@/lib/core/weekly-hours";
import type { Store } from "@/lib/platform/context";
import type { SpotRow } from "../tables";
import { noticeGiven } from "./availability-filter";
import { readFullPeriods } from "./occupancy";

/** The days of a pattern or a monthly stay that a spot cannot offer: `is_offered`, period by period. */
export async function unavailableDays(
  { db, clock }: Store,
  spot: Pick<SpotRow, "id" | "weeklyHours" | "noticeMinutes">,
  stay: Stay,
): Promise<Day[]> {
  const [now, full] = [clock.now(), await readFullPeriods(db, spot.id)];
  return daysOf(heldStay(stay)).filter((day) => {
    const period = fromThisQuarter(periodOn(stay, day), now);
    return (
      noticeGiven(period.start, now) < spot.noticeMinutes ||
      !isOpenDuring(spot.weeklyHours, [period]) ||
      full.some((taken) => overlap(taken, period))
    );
  });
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
