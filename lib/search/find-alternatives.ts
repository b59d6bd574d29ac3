import { isAppError } from "@/lib/core/app-error";
import { addDays, daysBetween } from "@/lib/core/brussels-time";
import { parseStay } from "@/lib/core/parse-stay";
import { countDays, isRecurring, type Stay, stayQuery } from "@/lib/core/stay";
import { givenDimensions, sizeName } from "@/lib/core/vehicle";
import type { Platform } from "@/lib/platform/context";
import type { FindSpots, Match } from "./find-spots";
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
  const findAny = find.withFilters(kept);

  const areaOf = (search: Search) => ({ centre: search.place, radiusKm: search.radiusKm });

  // A wider radius is tried only with what found nothing in her own.
  const ringOf = (search: Search) => ({
    ...areaOf(search),
    emptyToKm: search.radiusKm > asked.radiusKm ? asked.radiusKm : 0,
  });

  async function attempt(search: Search, finder = find): Promise<Way[]> {
    const found = await finder.firstOf(ringOf(search), [search.stay]);
    return found ? [{ search, match: found.match }] : [];
  }

  async function otherHours(search: Search): Promise<Way[]> {
    const found = await findOpenHours(context, search, find);
    return found ? [{ search: { ...search, stay: found.stay }, match: found.match }] : [];
  }

  async function otherDays(search: Search): Promise<Way[]> {
    // What no day can change is tried once, instead of for each of them.
    if ((await find.sketches.nearest(areaOf(search), 1)).length === 0) return [];
    const ways: Way[] = [];
    for (const direction of [1, -1]) {
      const found = await find.firstOf(ringOf(search), shiftedStays(search.stay, direction, now));
      if (found) ways.push({ search: { ...search, stay: found.stay }, match: found.match });
    }
    const daysOff = (way: Way) => Math.abs(daysBetween(search.stay.from, way.search.stay.from));
    return ways.sort((a, b) => daysOff(a) - daysOff(b));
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
      const [way] = await attempt({ ...asked, filters: rest }, find.withFilters(rest));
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

function* shiftedStays(stay: Stay, direction: number, now: Date): Generator<Stay> {
  const step = isRecurring(stay) ? 7 : 1;
  for (let days = step; days <= furthestShiftDays; days += step) {
    const other = shifted(stay, direction * days, now);
    if (other) yield other;
  }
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
