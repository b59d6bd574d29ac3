import { addDays, type Day, daysBetween } from "./brussels-time";
import { monthOf } from "./months";
import { type Stay, stayOf, wholeDays } from "./stay";

/** The kinds of stay that a driver chooses between. */
export const repeats = ["once", "weekly", "monthly"] as const;
export type Repeat = (typeof repeats)[number];

export function repeatOf({ weekdays, monthly }: Stay): Repeat {
  if (monthly) return "monthly";
  return weekdays ? "weekly" : "once";
}

/** How long a weekly stay lasts until she says otherwise. */
export const usualWeeks = 4;

export const lastDayOfWeeks = (from: Day, weeks: number): Day => addDays(from, 7 * weeks - 1);

/** The monthly stay that could take the place of one that lasts some four weeks or more. */
export function monthlyInstead(stay: Stay): Stay | undefined {
  if (stay.monthly || daysBetween(stay.from, stay.to) < 7 * (usualWeeks - 1)) return undefined;
  const days = stay.weekdays ? stay : wholeDays(stay.from);
  return stayOf({ ...days, to: monthOf(stay.from, 0).to, except: [], monthly: true });
}

/** A monthly stay's first month, as a stay that ends. */
export const firstMonthOnly = (stay: Stay): Stay => stayOf({ ...stay, monthly: false });

/** A monthly stay that begins after the last of the days in its way. */
export function startingAfter(stay: Stay, inTheWay: Day[]): Stay {
  const from = addDays(inTheWay.at(-1) ?? stay.from, 1);
  return stayOf({ ...stay, from, to: monthOf(from, 0).to });
}
