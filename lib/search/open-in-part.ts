import { minutesOf } from "@/lib/core/brussels-time";
import { parseInput } from "@/lib/core/input";
import { daysOf, fromNow, isRecurring, type Stay, stayOf, weekdayCodes } from "@/lib/core/stay";
import type { TimeRange } from "@/lib/core/weekly-hours";
import { freeHoursByDay } from "@/lib/listings/availability/free-hours-by-day";
import type { Platform } from "@/lib/platform/context";
import { type FindSpots, type Match, spotFinder, sqlFiltersOf, stayFilter } from "./find-spots";
import type { KeywordContext } from "./keyword-search";
import { nearestOpenInPart } from "./nearby-spots";
import { filtersInput } from "./search-input";
import type { FoundSpot, SearchResult } from "./search-result";
import { foundSpot, type Search } from "./understood-search";

/** Priced for `hours`, the longest stretch for which it is free and passes her filters. */
export type PartDaySpot = FoundSpot & { hours: Stay; otherHours: Stay[] };

const spotsTried = 20;
const spotsShown = 6;

/** The nearest spots that a search for whole days leaves out only because they close. */
export async function listOpenInPart(
  context: KeywordContext & Pick<Platform, "clock" | "settings">,
  result: SearchResult,
): Promise<PartDaySpot[]> {
  if (!result.more_with_hours) return [];
  const { place, radius_km: radiusKm, language } = result;
  const filters = parseInput(filtersInput, result.filters);
  const find = spotFinder(context, filters);
  const [area, now] = [{ centre: place, radiusKm }, context.clock.now()];
  const found: PartDaySpot[] = [];

  for await (const { id, stays } of openStays(context, { place, radiusKm, filters, stay: stayOf(result) })) {
    const offers: { stay: Stay; match: Match }[] = [];
    for (const stay of stays) {
      const [match] = await find({ area, when: stayFilter(stay, now), wanted: 1, ids: [id] });
      if (match) offers.push({ stay, match });
    }
    const [best, ...others] = offers;
    if (!best) continue;
    const spot = foundSpot(context.settings, { language, stay: best.stay }, best.match);
    found.push({ ...spot, hours: best.stay, otherHours: others.map(({ stay }) => stay) });
    if (found.length === spotsShown) break;
  }
  return found;
}

/** Hours with which a search for whole days finds a spot that closes: the nearest one's longest that do. */
export async function findOpenHours(
  context: Pick<Platform, "db" | "clock">,
  search: Search,
  find: FindSpots,
): Promise<{ stay: Stay; match: Match } | undefined> {
  const area = { centre: search.place, radiusKm: search.radiusKm };
  for await (const { stays } of openStays(context, search)) {
    for (const stay of stays) {
      const [match] = await find({ area, when: stayFilter(stay, context.clock.now()), wanted: 1 });
      if (match) return { stay, match };
    }
  }
  return undefined;
}

const lengthOf = ({ start, end }: TimeRange) => minutesOf(end) - minutesOf(start);

/** For each spot that closes on her days, nearest first, the stays that are worth trying, longest first. */
async function* openStays(
  context: Pick<Platform, "db" | "clock">,
  { place, radiusKm, stay: days, filters }: Pick<Search, "place" | "radiusKm" | "stay" | "filters">,
): AsyncGenerator<{ id: string; stays: Stay[] }> {
  if (days.start_time) return;
  const { availability } = stayFilter(days, context.clock.now());
  const scan = { area: { centre: place, radiusKm }, availability, sqlFilters: sqlFiltersOf(filters, days) };
  // What recurs has its hours on each day, and a first day that is under way does not show them all.
  const eachDay = days.monthly ? { ...days, weekdays: days.weekdays ?? [...weekdayCodes] } : days;
  const telling = isRecurring(days) ? daysOf(days).slice(-1) : [...new Set([days.from, days.to])];
  for (const spot of await nearestOpenInPart(context.db, { ...scan, wanted: spotsTried })) {
    const [first = [], last] = (await freeHoursByDay(context, spot, telling)).map(({ hours }) => hours);
    const ranges = last ? joined(first.at(-1), last[0]) : first.toSorted((a, b) => lengthOf(b) - lengthOf(a));
    yield {
      id: spot.id,
      stays: ranges
        .map(({ start, end }) => ({ ...eachDay, start_time: start, end_time: end }))
        .map((stay) => (stay.weekdays ? fromNow(stay, context.clock.now()) : stay)),
    };
  }
}

/** Over several days, only the first day's last stretch can join the last day's first. */
const joined = (arrival?: TimeRange, departure?: TimeRange): TimeRange[] =>
  arrival && departure ? [{ start: arrival.start, end: departure.end }] : [];
