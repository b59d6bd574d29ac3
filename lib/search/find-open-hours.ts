import { minutesOf } from "@/lib/core/brussels-time";
import type { Stay } from "@/lib/core/stay";
import type { TimeRange } from "@/lib/core/weekly-hours";
import { freeHoursByDay } from "@/lib/listings/availability/free-hours-by-day";
import type { Platform } from "@/lib/platform/context";
import { type FindSpots, type Match, sqlFiltersOf, stayFilter } from "./find-spots";
import { nearestOpenInPart } from "./nearby-spots";
import type { Search } from "./understood-search";

const spotsTried = 20;

const lengthOf = ({ start, end }: TimeRange) => minutesOf(end) - minutesOf(start);

/** Hours with which a search for whole days finds a spot that closes: the longest stretch of the nearest one. */
export async function findOpenHours(
  context: Pick<Platform, "db" | "clock">,
  { place, radiusKm, stay: days, filters }: Search,
  find: FindSpots,
): Promise<{ stay: Stay; match: Match } | undefined> {
  if (days.start_time) return undefined;
  const now = context.clock.now();
  const area = { centre: place, radiusKm };
  const scan = { area, availability: stayFilter(days, now).availability, sqlFilters: sqlFiltersOf(filters) };
  for (const spot of await nearestOpenInPart(context.db, { ...scan, wanted: spotsTried })) {
    const [first = [], last] = (await freeHoursByDay(context, spot, [...new Set([days.from, days.to])])).map(
      ({ hours }) => hours,
    );
    // Over several days, only the first day's last stretch can join the last day's first.
    const [arrival] = last ? first.slice(-1) : first.toSorted((a, b) => lengthOf(b) - lengthOf(a));
    const departure = last ? last[0] : arrival;
    if (!arrival || !departure) continue;
    const stay = { ...days, start_time: arrival.start, end_time: departure.end };
    const [match] = await find({ area, when: stayFilter(stay, now), wanted: 1 });
    if (match) return { stay, match };
  }
  return undefined;
}
