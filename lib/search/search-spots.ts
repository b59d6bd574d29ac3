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
import { observe, secondsSince } from "@/lib/platform/observe";
import { onReplicaIfAny } from "@/lib/platform/replica";
import { compareRanks, nextCursor } from "./cursor";
import { findAlternatives } from "./find-alternatives";
import { type FindSpots, type Match, type SpotQuery, spotFinder, stayFilter } from "./find-spots";
import type { KeywordContext } from "./keyword-search";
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
  const started = performance.now();
  let outcome: "found" | "empty" | "failed" = "failed";
  try {
    const result = await onReplicaIfAny(context, (copy) => searchIn(copy, input, heldSpotId));
    outcome = result.spots.length > 0 ? "found" : "empty";
    return result;
  } finally {
    observe({ of: "search", outcome, seconds: secondsSince(started) });
  }
}

async function searchIn(
  context: SearchContext,
  input: SearchInput,
  heldSpotId?: string,
): Promise<SearchResult> {
  const { settings } = context;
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
  const query = { area, when, wanted: limit + 1, sort, after: cursor, askAboutHours };
  const free = await find(query);
  const matches = heldSpotId ? await withHeldSpot(find, query, free, heldSpotId) : free;
  const alternatives =
    matches.length === 0 && !cursor ? await findAlternatives(context, { search, find, now }) : undefined;
  const needsMore = matches.length <= limit && !cursor && fewDaysOf(stay) > 0;
  const nearlyFree = needsMore ? await findNearlyFree(context, search, find) : undefined;

  async function hasMoreWithHours() {
    if (alternatives) return alternatives.other_hours !== null;
    if (!askAboutHours) return false;
    const someClose =
      free[0]?.othersOpenInPart ??
      (await find.sketches.nearest(area, 1, { when, open: "in part" })).length > 0;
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
    cheapest_of_nearest: null,
    more_with_hours: await hasMoreWithHours(),
    more_url: searchUrl(settings, search),
    spots: matches.slice(0, limit).map((match) => foundSpot(settings, link, match)),
    next_cursor: nextCursor(matches, limit, sort),
    ...(nearlyFree && { nearly_free: nearlyFree.filter(({ spot }) => spot.id !== heldSpotId) }),
    ...(alternatives && { alternatives }),
  };
}

/** A held spot needs no free space, but must lie in the area and pass the filters like any other. */
async function withHeldSpot(find: FindSpots, query: SpotQuery, free: Match[], id: string): Promise<Match[]> {
  if (free.some((match) => match.id === id)) return free;
  const [held] = await find.each(query, [{ id, when: { ...query.when, availability: anyAvailability } }]);
  const all = held ? [...free, { ...held, availableSpaces: 1 }] : free;
  return all.sort(compareRanks[query.sort ?? "distance"]).slice(0, query.wanted);
}
