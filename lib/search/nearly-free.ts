import { totalOfStay } from "@/lib/core/price-stay";
import { countDays, daysOf, fromThisQuarter, periodOn, withoutDays } from "@/lib/core/stay";
import { noticeGiven } from "@/lib/listings/availability/availability-filter";
import { fewDaysOf } from "@/lib/listings/availability/unavailable-days";
import type { Platform } from "@/lib/platform/context";
import { type FindSpots, stayFilter } from "./find-spots";
import type { NearlyFree } from "./search-result";
import { minutesOfPeriods } from "./sketches/sketch";
import { foundSpot, type Search, spotLinkOf } from "./understood-search";

const limits = { looked: 1000, shown: 6 };

/** The nearest spots that are free on all but a few of a pattern's days, each priced and linked for the rest. */
export async function findNearlyFree(
  { clock, settings }: Pick<Platform, "clock" | "settings">,
  search: Search,
  find: FindSpots,
): Promise<NearlyFree[]> {
  const now = clock.now();
  const area = { centre: search.place, radiusKm: search.radiusKm };
  const whole = stayFilter(search.stay, now);
  const few = fewDaysOf(search.stay);
  const visits = daysOf(search.stay).map((day) => {
    const period = fromThisQuarter(periodOn(search.stay, day), now);
    return { day, needed: minutesOfPeriods([period]), notice: noticeGiven(period.start, now) };
  });

  const found: NearlyFree[] = [];
  for (const candidate of await find.sketches.nearest(area, limits.looked, { when: whole, open: "wholly" })) {
    const { id, isFullDuring, noticeMinutes, rates } = candidate;
    const lacks = visits.map(({ needed, notice }) => notice < noticeMinutes || isFullDuring(needed));
    const lacked = visits.filter((_, index) => lacks[index]);
    if (lacked.length === 0 || lacked.length > few) continue;
    const parts = whole.parts.filter((_, index) => !lacks[index]);
    if (totalOfStay(rates, search.stay, parts) > (search.filters.max_total ?? Infinity)) continue;

    const days = lacked.map(({ day }) => day);
    const stay = withoutDays(search.stay, days);
    const [match] = await find.each({ area }, [{ id, when: stayFilter(stay, now) }]);
    if (!match) continue;
    const spot = foundSpot(settings, spotLinkOf({ ...search, stay }), match);
    found.push({ unavailable_days: days, days: countDays(stay), spot });
    if (found.length === limits.shown) break;
  }
  return found;
}
