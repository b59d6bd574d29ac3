import { minutesOf } from "@/lib/core/brussels-time";
import { parseInput } from "@/lib/core/input";
import { daysOf, fromNow, isRecurring, type Stay, stayOf, weekdayCodes } from "@/lib/core/stay";
import type { TimeRange } from "@/lib/core/weekly-hours";
import { freeHoursByDay } from "@/lib/listings/availability/free-hours-by-day";
import type { Platform } from "@/lib/platform/context";
import { onReplicaIfAny } from "@/lib/platform/replica";
import { type FindSpots, type Match, spotFinder, stayFilter } from "./find-spots";
import type { KeywordContext } from "./keyword-search";
import { filtersInput } from "./search-input";
import type { FoundSpot, SearchResult } from "./search-result";
import { foundSpot, type Search } from "./understood-search";

/** Priced for `hours`, the longest stretch for which it is free and passes her filters. */
export type PartDaySpot = FoundSpot & { hours: Stay; otherHours: Stay[] };

type Context = KeywordContext & Pick<Platform, "clock" | "settings" | "replica">;

const spotsTried = 20;
const spotsShown = 6;

/** The nearest spots that a search for whole days leaves out only because they close. */
export async function listOpenInPart(context: Context, result: SearchResult): Promise<PartDaySpot[]> {
  return result.more_with_hours ? onReplicaIfAny(context, (copy) => listIn(copy, result)) : [];
}

async function listIn(context: Context, result: SearchResult): Promise<PartDaySpot[]> {
  const { place, radius_km: radiusKm, language } = result;
  const filters = parseInput(filtersInput, result.filters);
  const find = spotFinder(context, filters);
  const [area, now] = [{ centre: place, radiusKm }, context.clock.now()];
  const left = await openStays(context, { place, radiusKm, stay: stayOf(result) }, find);
  const found: PartDaySpot[] = [];

  while (left.length > 0 && found.length < spotsShown) {
    const candidates = left.splice(0, spotsShown - found.length);
    const questions = candidates.flatMap(({ id, stays }) =>
      stays.map((stay) => ({ id, when: stayFilter(stay, now) })),
    );
    const matches = await find.each({ area }, questions);
    const offers = questions.flatMap(({ when: { stay } }, index) =>
      matches[index] ? { stay, match: matches[index] } : [],
    );
    for (const { id } of candidates) {
      const [best, ...others] = offers.filter(({ match }) => match.id === id);
      if (!best) continue;
      const spot = foundSpot(context.settings, { language, stay: best.stay }, best.match);
      found.push({ ...spot, hours: best.stay, otherHours: others.map(({ stay }) => stay) });
    }
  }
  return found;
}

/** The stays of one search differ in nothing else. */
const hoursKey = ({ start_time, end_time }: Stay) => `${start_time} ${end_time}`;

/** Hours with which a search for whole days finds a spot that closes: the nearest one's longest that do. */
export async function findOpenHours(
  context: Pick<Platform, "db" | "clock">,
  search: Search,
  find: FindSpots,
): Promise<{ stay: Stay; match: Match } | undefined> {
  const stays = (await openStays(context, search, find)).flatMap((candidate) => candidate.stays);
  const different = new Map(stays.map((stay) => [hoursKey(stay), stay]));
  return find.firstOf({ centre: search.place, radiusKm: search.radiusKm }, different.values());
}

const lengthOf = ({ start, end }: TimeRange) => minutesOf(end) - minutesOf(start);

interface Candidate {
  id: string;
  stays: Stay[];
}

/** For each spot that closes on her days, nearest first, the stays that are worth trying, longest first. */
async function openStays(
  context: Pick<Platform, "db" | "clock">,
  { place, radiusKm, stay: days }: Pick<Search, "place" | "radiusKm" | "stay">,
  { sketches }: FindSpots,
): Promise<Candidate[]> {
  if (days.start_time) return [];
  const when = stayFilter(days, context.clock.now());
  // What recurs has its hours on each day, and a first day that is under way does not show them all.
  const eachDay = days.monthly ? { ...days, weekdays: days.weekdays ?? [...weekdayCodes] } : days;
  const telling = isRecurring(days) ? daysOf(days).slice(-1) : [...new Set([days.from, days.to])];
  const spots = await sketches.nearest({ centre: place, radiusKm }, spotsTried, { when, open: "in part" });
  const freeHoursOf = await freeHoursByDay(context, spots, telling);
  const candidates = spots.map((spot) => {
    const [first = [], last] = freeHoursOf(spot).map(({ hours }) => hours);
    const ranges = last ? joined(first.at(-1), last[0]) : first.toSorted((a, b) => lengthOf(b) - lengthOf(a));
    return {
      id: spot.id,
      stays: ranges
        .map(({ start, end }) => ({ ...eachDay, start_time: start, end_time: end }))
        .map((stay) => (stay.weekdays ? fromNow(stay, context.clock.now()) : stay)),
    };
  });
  return candidates.filter(({ stays }) => stays.length > 0);
}

/** Over several days, only the first day's last stretch can join the last day's first. */
const joined = (arrival?: TimeRange, departure?: TimeRange): TimeRange[] =>
  arrival && departure ? [{ start: arrival.start, end: departure.end }] : [];
