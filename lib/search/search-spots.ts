import { z } from "zod";
import { parseInput, type RawInput } from "@/lib/core/input";
import { fallbackLanguage } from "@/lib/core/language";
import { parseStay, type StayInput } from "@/lib/core/parse-stay";
import { countDays } from "@/lib/core/stay";
import { anyAvailability } from "@/lib/listings/availability/availability-filter";
import { fewDaysOf } from "@/lib/listings/availability/unavailable-days";
import type { PlacesContext } from "@/lib/places/gazetteer";
import { resolvePlace } from "@/lib/places/resolve-place";
import type { Platform } from "@/lib/platform/context";
import { compareRanks, nextCursor } from "./cursor";
import { findAlternatives } from "./find-alternatives";
import { type FindSpots, type Match, type SpotQuery, spotFinder, stayFilter } from "./find-spots";
import type { KeywordContext } from "./keyword-search";
import { hasSpotsOpenInPart } from "./nearby-spots";
import { findNearlyFree } from "./nearly-free";
import { findOpenHours } from "./open-in-part";
import { hasFilters, searchErrors, searchLimits, searchOptionsInput, writeFilters } from "./search-input";
import type { SearchResult } from "./search-result";
import { foundSpot, searchUrl, spotLinkOf } from "./understood-search";

export type SearchInput = { destination?: unknown } & StayInput & RawInput<typeof searchOptionsInput>;
export type SearchContext = PlacesContext & KeywordContext & Pick<Platform, "clock" | "settings" | "replica">;

// Uncompiled, checking the input takes a tenth of a search's time.
const compiledOptions = z.compile(searchOptionsInput);

/**
 * Free spots near a place: nearest first, then cheapest, then by id, unless sorted by price.
 * `heldSpotId` is a spot that her own hold keeps free for this driver.
 */
export async function searchSpots(
  context: SearchContext,
  input: SearchInput,
  heldSpotId?: string,
): Promise<SearchResult> {
  const searchOn = (db: Platform["db"]) => searchIn({ ...context, db }, input, heldSpotId);
  // A replica may be seconds behind. Checkout asks the primary again, so that sells nothing twice.
  return (await context.replica?.ask(searchOn)) ?? searchOn(context.db);
}

async function searchIn(
  context: SearchContext,
  input: SearchInput,
  heldSpotId?: string,
): Promise<SearchResult> {
  const { db, settings } = context;
  const now = context.clock.now();
  const {
    radius_km: radiusKm = searchLimits.defaultRadiusKm,
    limit = searchLimits.defaultPageSize,
    sort = "distance",
    language,
    cursor,
    ...filters
  } = parseInput(compiledOptions, input, searchErrors);
  if (cursor && cursor.order !== sort) throw searchErrors.cursor();
  const stay = parseStay(input, now);
  const { place, others, note } = await resolvePlace(context, {
    destination: input.destination,
    language: language ?? fallbackLanguage,
  });

  // The place's name would lead back to it without the note.
  const destination = note ? String(input.destination).trim() : place.name;
  const search = { place, destination, stay, radiusKm, filters, sort, language };
  const link = spotLinkOf(search);
  const [area, when] = [{ centre: place, radiusKm }, stayFilter(stay, now)];
  const find = spotFinder(context, filters);
  const askAboutHours = stay.start_time === null;
  // One more than a page tells whether another page follows.
  const query = { area, when, wanted: limit + 1, after: cursor, askAboutHours };
  const findHers = heldSpotId ? withHeldSpot(find, heldSpotId) : find;
  const { matches, cheapestOfNearest } = await (sort === "price" ? cheapest : nearest)(findHers, query);
  const alternatives =
    matches.length === 0 && !cursor ? await findAlternatives(context, { search, find, now }) : undefined;
  const needsMore = matches.length <= limit && !cursor && fewDaysOf(stay) > 0;
  const nearlyFree = needsMore ? await findNearlyFree(context, search, find) : undefined;

  async function hasMoreWithHours() {
    if (alternatives) return alternatives.other_hours !== null;
    if (!askAboutHours) return false;
    const someClose = matches[0]?.othersOpenInPart ?? (await hasSpotsOpenInPart(db, area, when.availability));
    return someClose && (!hasFilters(filters) || (await findOpenHours(context, search, find)) !== undefined);
  }

  return {
    destination: place.name,
    ...(note && { destination_note: note, destination_query: destination }),
    place,
    other_destinations: others.map(({ name }) => name),
    radius_km: radiusKm,
    language: language ?? fallbackLanguage,
    ...stay,
    days: countDays(stay),
    filters: writeFilters(filters),
    sort,
    cheapest_of_nearest: cheapestOfNearest,
    more_with_hours: await hasMoreWithHours(),
    more_url: searchUrl(settings, search),
    spots: matches.slice(0, limit).map((match) => foundSpot(settings, link, match)),
    next_cursor: nextCursor(matches, limit, sort),
    ...(nearlyFree && { nearly_free: nearlyFree.filter(({ spot }) => spot.id !== heldSpotId) }),
    ...(alternatives && { alternatives }),
  };
}

/** A held spot needs no free space, but must lie in the area and pass the filters like any other. */
function withHeldSpot(find: FindSpots, id: string): FindSpots {
  return async (query) => {
    const free = await find(query);
    if (free.some((match) => match.id === id)) return free;
    const held = await find({ ...query, when: { ...query.when, availability: anyAvailability }, ids: [id] });
    const all = [...free, ...held.map((match) => ({ ...match, availableSpaces: 1 }))];
    return all.sort(compareRanks.distance).slice(0, query.wanted);
  };
}

async function nearest(find: FindSpots, query: SpotQuery) {
  return { matches: await find(query), cheapestOfNearest: null };
}

const pricedAtOnce = 250;

/** Walks outward. Once it has a page, it asks only for what is cheaper than that page's dearest. */
async function cheapest(find: FindSpots, { after, wanted, ...query }: SpotQuery) {
  let matches: Match[] = [];
  let furthest: Match | undefined;
  for (let priced = 0; priced < searchLimits.sortedByPrice; priced += pricedAtOnce) {
    const dearest = matches[wanted - 1];
    const maxTotal = dearest && dearest.total - 1;
    const batch = await find({ ...query, wanted: pricedAtOnce, after: furthest, maxTotal });
    const unseen = batch.filter((match) => !after || compareRanks.price(match, after) > 0);
    matches = [...matches, ...unseen].sort(compareRanks.price).slice(0, wanted);
    if (batch.length < pricedAtOnce) return { matches, cheapestOfNearest: null };
    furthest = batch.at(-1);
  }
  return { matches, cheapestOfNearest: searchLimits.sortedByPrice };
}
