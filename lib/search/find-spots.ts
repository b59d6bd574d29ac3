import type { Cents } from "@/lib/core/money";
import { minimumTotal, type Price, priceStay } from "@/lib/core/price-stay";
import { neededPeriods, partsOf, type Stay, type StayPart, wholeDays } from "@/lib/core/stay";
import { vehicleSizes } from "@/lib/core/vehicle";
import {
  type AvailabilityFilter,
  anyAvailability,
  availableDuring,
} from "@/lib/listings/availability/availability-filter";
import { isNearLowEmissionZone } from "@/lib/listings/low-emission-zones";
import type { PublicSpotRow } from "@/lib/listings/public-spot";
import type { Database } from "@/lib/platform/database";
import { compareRanks, type Rank } from "./cursor";
import { type KeywordContext, type KeywordSearch, keywordSearch } from "./keyword-search";
import {
  type Area,
  type NearbySpot,
  nearestOfferedSpots,
  offeredAmong,
  rateCeilings,
  type Scan,
  type SqlFilters,
} from "./nearby-spots";
import type { Filters } from "./search-input";

/** What is asked of a spot, and what it is priced for. */
export interface StayFilter {
  availability: AvailabilityFilter;
  stay: Stay;
  parts: StayPart[];
}

export interface Match extends NearbySpot, Rank {
  price: Price;
}

export interface SpotQuery {
  area: Area;
  when: StayFilter;
  wanted: number;
  /** Only what ranks after this. */
  after?: Rank;
  askAboutHours?: boolean;
  /** Takes the place of the highest total among the filters. */
  maxTotal?: Cents;
  /** A condition that no filter can state. */
  accepts?: (spot: PublicSpotRow) => boolean;
  /** Looks at these spots alone. */
  ids?: string[];
}

/** The nearest `wanted` spots that are free and pass every filter: then cheapest, then by id. */
export type FindSpots = (query: SpotQuery) => Promise<Match[]>;

/** Free spots, and the distance up to which none is still to come. */
interface Batch {
  spots: NearbySpot[];
  completeToM: number;
}

const largestScan = 5000;

export function stayFilter(stay: Stay, now: Date): StayFilter {
  return { availability: availableDuring(neededPeriods(stay, now), now), stay, parts: partsOf(stay) };
}

const aWeekday = wholeDays("2024-01-01");

/** Every published spot passes it, and is then ranked by the price of a weekday. */
export const anyStay: StayFilter = {
  availability: anyAvailability,
  stay: aWeekday,
  parts: partsOf(aWeekday),
};

export function matchOf(
  { spot, distanceM, availableSpaces, othersOpenInPart }: NearbySpot,
  { stay, parts }: StayFilter,
): Match {
  const price = priceStay(spot, stay, parts);
  return { spot, distanceM, availableSpaces, othersOpenInPart, price, total: price.total, id: spot.id };
}

export function sqlFiltersOf(filters: Filters, { monthly }: Stay): SqlFilters {
  return {
    byMonth: monthly,
    types: filters.type,
    // A spot's place can put it in a zone that its owner did not tick.
    features: filters.features?.filter((feature) => feature !== "low_emission_zone"),
    sizesCm: vehicleSizes.map((size) => filters[size] ?? null),
  };
}

/** Make one for each request: it remembers the keywords' candidates. */
export function spotFinder(context: KeywordContext, filters: Filters): FindSpots {
  const keywords = filters.keywords ? keywordSearch(context, filters.keywords) : undefined;
  const wantsZone = filters.features?.includes("low_emission_zone");

  const passes = ({ spot, total }: Match, maxTotal = Infinity) =>
    total <= maxTotal && (!wantsZone || isNearLowEmissionZone(spot)) && (!keywords || keywords.matches(spot));

  return async ({ area, when, maxTotal = filters.max_total, ...query }) => {
    const { availability, stay } = when;
    const { wanted, after, askAboutHours, accepts, ids } = query;
    if (maxTotal && maxTotal < minimumTotal) return [];
    const sqlFilters = {
      ...sqlFiltersOf(filters, stay),
      rateCeilings: maxTotal ? rateCeilings(maxTotal, when) : undefined,
    };
    const [scan, fromM] = [{ area, availability, sqlFilters, askAboutHours }, after?.distanceM ?? 0];
    const search = () =>
      keywords
        ? amongCandidates(context.db, scan, fromM, keywords)
        : outward(context.db, scan, fromM, wanted);
    const batches = ids
      ? [{ spots: await offeredAmong(context.db, { ...scan, ids }), completeToM: 0 }]
      : search();

    const matches: Match[] = [];
    for await (const { spots, completeToM } of batches) {
      for (const found of spots) {
        if (accepts?.(found.spot) === false) continue;
        const match = matchOf(found, when);
        if (passes(match, maxTotal) && (!after || compareRanks.distance(match, after) > 0))
          matches.push(match);
      }
      if (matches.filter(({ distanceM }) => distanceM <= completeToM).length >= wanted) break;
    }
    return matches.sort(compareRanks.distance).slice(0, wanted);
  };
}

/** One scan is enough, unless the price rule turns spots down. */
async function* outward(db: Database, scan: Scan, startM: number, first: number): AsyncGenerator<Batch> {
  for (let [fromM, wanted] = [startM, first]; ; wanted = Math.min(wanted * 4 + 50, largestScan)) {
    const spots = await nearestOfferedSpots(db, { ...scan, fromM, wanted });
    const completeToM = spots.at(-1)?.distanceM ?? fromM;
    yield { spots, completeToM };
    if (spots.length < wanted) return;
    fromM = completeToM + 1;
  }
}

async function* amongCandidates(
  db: Database,
  scan: Scan,
  fromM: number,
  keywords: KeywordSearch,
): AsyncGenerator<Batch> {
  for await (const { ids, completeToM } of keywords.candidates(scan.area, fromM)) {
    yield { spots: await offeredAmong(db, { ...scan, ids }), completeToM };
  }
}
