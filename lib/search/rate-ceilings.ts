import { weekdayOf } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import type { StayPart } from "@/lib/core/stay";

export type RateCeilings = [day: Cents, weekend: Cents, hour: Cents, week: Cents];

const highestInteger = 2 ** 31 - 1;

/**
 * Lets the database skip spots that are plainly too dear, without knowing the price rule. A total
 * within `maxTotal` has a part or a week that costs at most its even share, so one of the spot's
 * rates is at or under its ceiling.
 */
export function rateCeilings(maxTotal: Cents, parts: StayPart[]): RateCeilings {
  const share = (count: number) => Math.min(Math.floor((maxTotal * count) / parts.length), highestInteger);
  const fewestHours = parts.at(-1)?.hours;
  return [
    share(1),
    parts.some(({ day }) => weekdayOf(day) >= 5) ? share(1) : 0,
    fewestHours ? Math.floor(share(1) / fewestHours) : 0,
    share(Math.min(parts.length, 7)),
  ];
}
