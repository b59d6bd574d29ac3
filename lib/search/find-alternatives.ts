import { isAppError } from "@/lib/core/app-error";
import { addDays } from "@/lib/core/brussels-time";
import { parseStay } from "@/lib/core/parse-stay";
import { countDays, isRecurring, type Stay, stayQuery } from "@/lib/core/stay";
import { givenDimensions, sizeName } from "@/lib/core/vehicle";
import type { Platform } from "@/lib/platform/context";
import { anyStay, type FindSpots, type Match, spotFinder, stayFilter } from "./find-spots";
import type { KeywordContext } from "./keyword-search";
import { findOpenHours } from "./open-in-part";
import { type Filters, hasFilters, searchLimits } from "./search-input";
import { type Alternatives, droppableFilters } from "./search-result";
import { foundSpot, type Search, searchUrl, spotLinkOf } from "./understood-search";

const furthestShiftDays = 21;

/** A search that has been tried, with the nearest spot that it finds. */
interface Way {
  search: Search;
  match: Match;
}

/** What would work for a search that found nothing. Each alternative has been tried as it is offered. */
export async function findAlternatives(
  context: KeywordContext & Pick<Platform, "clock" | "settings">,
  { search: asked, find, now }: { search: Search; find: FindSpots; now: Date },
): Promise<Alternatives> {
  const { maxRadiusKm } = searchLimits;
  const { filters } = asked;
  // A spot that she cannot enter is no alternative.
  const keptSizes = givenDimensions(filters).map(sizeName);
  const kept: Filters = Object.fromEntries(keptSizes.map((size) => [size, filters[size]]));
  const canDrop = droppableFilters.some((name) => filtersWithout(filters, name));
  const findAny = spotFinder(context, kept);
  const findAtAnyPrice = filters.max_total ? spotFinder(context, { ...filters, max_total: undefined }) : find;

  async function attempt(search: Search, finder = find, when = stayFilter(search.stay, now)): Promise<Way[]> {
    const area = { centre: search.place, radiusKm: search.radiusKm };
    return (await finder({ area, when, wanted: 1 })).map((match) => ({ search, match }));
  }

  async function otherHours(search: Search): Promise<Way[]> {
    const found = await findOpenHours(context, search, find);
    return found ? [{ search: { ...search, stay: found.stay }, match: found.match }] : [];
  }

  async function otherDays(search: Search): Promise<Way[]> {
    // What no day can change is tried once, instead of for each of them.
    if ((await attempt(search, findAtAnyPrice, anyStay)).length === 0) return [];
    const ways: Way[] = [];
    const directions = new Set([1, -1]);
    const step = isRecurring(search.stay) ? 7 : 1;
    for (let days = step; days <= furthestShiftDays; days += step) {
      for (const direction of directions) {
        const stay = shifted(search.stay, direction * days, now);
        const [way] = stay ? await attempt({ ...search, stay }) : [];
        if (!way) continue;
        ways.push(way);
        directions.delete(direction);
      }
    }
    return ways;
  }

  /** The same with the smallest whole radius that finds its spot, whose distance was rounded, perhaps down. */
  function narrowed({ search, match }: Way): Way {
    const radiusKm = Math.min(Math.ceil((match.distanceM + 0.5) / 1000), maxRadiusKm);
    return { search: { ...search, radiusKm }, match };
  }

  const [widest, canWiden] = [{ ...asked, radiusKm: maxRadiusKm }, asked.radiusKm < maxRadiusKm];
  const [[further], [hours], days, [unfiltered]] = await Promise.all([
    canWiden ? attempt(widest) : [],
    otherHours(asked),
    otherDays(asked),
    canDrop ? attempt({ ...asked, filters: kept }, findAny) : [],
  ]);

  /** A wider radius with a second change, for what is nearer than the wider radius alone finds. */
  async function combined(): Promise<Way[]> {
    const radiusKm = further ? (further.match.distanceM - 1) / 1000 : maxRadiusKm;
    if (hours || days.length > 0 || radiusKm <= asked.radiusKm) return [];
    const wider = { ...asked, radiusKm };
    const ways = (await Promise.all([otherHours(wider), otherDays(wider)])).flat();
    const isLastResort = ways.length === 0 && !further && !unfiltered && canDrop;
    return isLastResort ? attempt({ ...widest, filters: kept }, findAny) : ways;
  }

  async function fewerFilters() {
    const offers: Alternatives["fewer_filters"] = [];
    for (const without of unfiltered ? droppableFilters : []) {
      const rest = filtersWithout(filters, without);
      if (!rest || !hasFilters(rest)) continue;
      const [way] = await attempt({ ...asked, filters: rest }, spotFinder(context, rest));
      if (way) offers.push({ without, ...offer(way) });
    }
    return offers;
  }

  const offer = ({ search, match }: Way) => ({
    url: searchUrl(context.settings, search),
    spot: foundSpot(context.settings, spotLinkOf(search), match),
  });
  const stayOffer = (way: Way) => ({ ...way.search.stay, days: countDays(way.search.stay), ...offer(way) });
  const radiusOffer = (way: Way) => ({ radius_km: way.search.radiusKm, ...offer(way) });

  return {
    further: further ? radiusOffer(narrowed(further)) : null,
    other_hours: hours ? stayOffer(hours) : null,
    other_days: days.map(stayOffer),
    combined: (await combined()).map(narrowed).map((way) => ({
      radius_km: way.search.radiusKm,
      without_filters: way.search.filters !== filters,
      ...stayOffer(way),
    })),
    fewer_filters: await fewerFilters(),
    without_filters: unfiltered ? offer(unfiltered) : null,
  };
}

/** Undefined if she did not ask for it. */
function filtersWithout(filters: Filters, name: (typeof droppableFilters)[number]): Filters | undefined {
  if (name === "type" || name === "max_total" || name === "keywords")
    return filters[name] === undefined ? undefined : { ...filters, [name]: undefined };
  if (!filters.features?.includes(name)) return undefined;
  const features = filters.features.filter((feature) => feature !== name);
  return { ...filters, features: features.length > 0 ? features : undefined };
}

/** The same stay some days earlier or later, if a driver may ask for it and none of it has passed. */
function shifted(stay: Stay, days: number, now: Date): Stay | undefined {
  const moved = { ...stay, from: addDays(stay.from, days), to: addDays(stay.to, days) };
  try {
    const read = parseStay(stayQuery(moved), now);
    return read.from === moved.from && read.start_time === moved.start_time ? read : undefined;
  } catch (error) {
    if (isAppError(error)) return undefined;
    throw error;
  }
}
