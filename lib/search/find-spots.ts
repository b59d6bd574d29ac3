import type { Cents } from "@/lib/core/money";
import { averagePerDay, totalOfStay } from "@/lib/core/price-stay";
import { neededPeriods, partsOf, type Stay, wholeDays } from "@/lib/core/stay";
import { vehicleSizes } from "@/lib/core/vehicle";
import { anyAvailability, availableDuring } from "@/lib/listings/availability/availability-filter";
import { isNearLowEmissionZone } from "@/lib/listings/low-emission-zones";
import type { PublicSpotRow } from "@/lib/listings/public-spot";
import type { Platform } from "@/lib/platform/context";
import { compareRanks, type Rank, type SortOrder } from "./cursor";
import { type KeywordContext, meiliCandidates } from "./keyword-search";
import { holdsKeywords, readKeywords } from "./keywords";
import {
  type Area,
  type NearbySpot,
  nearestOfferedSpots,
  offeredAmong,
  offeredEach,
  type SqlFilters,
} from "./nearby-spots";
import { type Filters, searchLimits } from "./search-input";
import { filterSketches, type SketchFilter, type StayFilter, staysAtOnce } from "./sketches/filter-sketches";
import { type LazySurvey, lazySurvey } from "./sketches/survey";

export type FinderContext = KeywordContext & Pick<Platform, "clock">;

export interface Match extends NearbySpot, Rank {
  averagePerDay: Cents;
}

export interface SpotQuery {
  area: Area;
  when: StayFilter;
  wanted: number;
  sort?: SortOrder;
  /** Only what ranks after this. */
  after?: Rank;
  askAboutHours?: boolean;
  /** A condition that no filter can state. */
  accepts?: (spot: PublicSpotRow) => boolean;
}

type Scope = Pick<SpotQuery, "area" | "sort" | "after" | "accepts">;

/** One spot, for a stay of its own. */
interface Question {
  id: string;
  when: StayFilter;
}

export interface FindSpots {
  /** The first `wanted` spots that are free and pass every filter, in the order of `compareRanks`. */
  (query: SpotQuery): Promise<Match[]>;
  /** For each question its match, if the spot is free and passes every filter. All are monthly, or none is. */
  each(scope: Scope, questions: Question[]): Promise<(Match | undefined)[]>;
  /** The first of these stays for which the area has a spot, with the nearest such spot. */
  firstOf(area: Area, stays: Iterable<Stay>): Promise<{ stay: Stay; match: Match } | undefined>;
  /** The same request with other filters. */
  withFilters(filters: Filters): FindSpots;
  sketches: SketchFilter;
}

export function stayFilter(stay: Stay, now: Date): StayFilter {
  const periods = neededPeriods(stay, now);
  return { availability: availableDuring(periods, now), periods, stay, parts: partsOf(stay) };
}

const aWeekday = wholeDays("2024-01-01");

/** Every published spot passes it, and is then ranked by the price of a weekday. */
export const anyStay: StayFilter = {
  availability: anyAvailability,
  periods: [],
  stay: aWeekday,
  parts: partsOf(aWeekday),
};

export function matchOf(
  { spot, distanceM, availableSpaces, othersOpenInPart }: NearbySpot,
  { stay, parts }: StayFilter,
): Match {
  const total = totalOfStay(spot, stay, parts);
  const average = averagePerDay(total, stay, parts);
  return { spot, distanceM, availableSpaces, othersOpenInPart, total, averagePerDay: average, id: spot.id };
}

function sqlFiltersOf(filters: Filters, { monthly }: Stay): SqlFilters {
  return {
    byMonth: monthly,
    types: filters.type,
    // A spot's place can put it in a zone that its owner did not tick.
    features: filters.features?.filter((feature) => feature !== "low_emission_zone"),
    sizesCm: vehicleSizes.map((size) => filters[size] ?? null),
  };
}

/**
 * Make one for each request. An index finds the nearest few faster than anything, but walks slowly past what it
 * cannot use, so the sketches propose whatever may lie further. The database has the last word on each spot.
 * A finder that is given a `survey` shares it with the rest of its request, and keeps to the sketches.
 */
export function spotFinder(context: FinderContext, filters: Filters, survey?: LazySurvey): FindSpots {
  const { db, clock } = context;
  const ownSurvey = survey ?? lazySurvey(context);
  const sketches = filterSketches(ownSurvey, filters);
  const keywords = filters.keywords ? readKeywords(filters.keywords) : [];
  const wantsZone = filters.features?.includes("low_emission_zone");
  const maxTotal: Cents = filters.max_total ?? Infinity;

  const scanOf = ({ area, when, askAboutHours }: SpotQuery) => ({
    area,
    availability: when.availability,
    sqlFilters: sqlFiltersOf(filters, when.stay),
    askAboutHours,
  });

  function judge(found: NearbySpot[], query: Scope & Pick<SpotQuery, "when">): Match[] {
    const { when, sort = "distance", after, accepts } = query;
    const compare = compareRanks[sort];
    return found
      .filter(({ spot }) => accepts?.(spot) !== false && (!wantsZone || isNearLowEmissionZone(spot)))
      .filter(({ spot }) => keywords.length === 0 || holdsKeywords(spot, keywords))
      .map((spot) => matchOf(spot, when))
      .filter((match) => match.total <= maxTotal && (!after || compare(match, after) > 0))
      .sort(compare);
  }

  const among = async (ids: string[], query: SpotQuery) =>
    ids.length === 0 ? [] : judge(await offeredAmong(db, { ...scanOf(query), ids }), query);

  /** Undefined where no index can give the whole answer at once. */
  async function byIndex(query: SpotQuery): Promise<Match[] | undefined> {
    const { area, wanted, sort, after, accepts } = query;
    const isNear = area.radiusKm <= searchLimits.defaultRadiusKm;
    if (survey || !isNear || sort === "price" || accepts || wantsZone || filters.max_total) return undefined;
    if (keywords.length === 0) {
      const fromM = after?.distanceM ?? 0;
      return judge(await nearestOfferedSpots(db, { ...scanOf(query), fromM, wanted }), query);
    }
    const proposed = after ? undefined : await meiliCandidates(context, keywords, area);
    if (!proposed) return undefined;
    const matches = await among(proposed.ids, query);
    return (matches[wanted - 1]?.distanceM ?? Infinity) <= proposed.completeToM ? matches : undefined;
  }

  /** One round is enough, unless `accepts` turns spots down or one was taken this instant. */
  async function inMemory(query: SpotQuery): Promise<Match[]> {
    const matches = new Map<string, Match>();
    for (let { wanted, after } = query; matches.size < query.wanted; wanted *= 4) {
      const ranks = await sketches.ranked({ ...query, wanted, after });
      const ids = ranks.map(({ id }) => id);
      for (const match of await among(ids, query)) matches.set(match.id, match);
      if (ranks.length < wanted) break;
      after = ranks.at(-1);
    }
    return [...matches.values()].sort(compareRanks[query.sort ?? "distance"]);
  }

  async function find(query: SpotQuery): Promise<Match[]> {
    return ((await byIndex(query)) ?? (await inMemory(query))).slice(0, query.wanted);
  }

  async function each(scope: Scope, questions: Question[]) {
    if (!questions[0]) return [];
    const scan = { area: scope.area, sqlFilters: sqlFiltersOf(filters, questions[0].when.stay) };
    const asked = questions.map(({ id, when }) => ({ id, ...when.availability }));
    const offered = await offeredEach(db, scan, asked);
    return questions.map(
      ({ when }, index) => offered[index] && judge([offered[index]], { ...scope, when })[0],
    );
  }

  async function firstAmong(area: Area, whens: StayFilter[]) {
    for (let left = whens; left.length > 0; ) {
      const index = await sketches.firstOffered(area, left);
      const when = left[index];
      if (!when) return undefined;
      const [match] = await inMemory({ area, when, wanted: 1 });
      if (match) return { stay: when.stay, match };
      left = left.slice(index + 1);
    }
    return undefined;
  }

  /** The first stay mostly works. The others share one pass over the area. */
  async function firstOf(area: Area, stays: Iterable<Stay>) {
    let [batch, size]: [StayFilter[], number] = [[], 1];
    for (const stay of stays) {
      if (batch.push(stayFilter(stay, clock.now())) < size) continue;
      const found = await firstAmong(area, batch);
      if (found) return found;
      [batch, size] = [[], staysAtOnce];
    }
    return firstAmong(area, batch);
  }

  const withFilters = (others: Filters) => spotFinder(context, others, ownSurvey);
  return Object.assign(find, { each, firstOf, withFilters, sketches });
}
