import { z } from "zod";
import { needOf } from "@/lib/availability/need";
import { languageInput, numeric, optional, parseInput, type RawInput } from "@/lib/core/input";
import { fallbackLanguage } from "@/lib/core/language";
import { searchPath } from "@/lib/core/links";
import { parseStay, type StayInput } from "@/lib/core/parse-stay";
import { Refusal } from "@/lib/core/refusal";
import { countDays, neededPeriod, partsOf } from "@/lib/core/stay";
import { publicSpot } from "@/lib/listings/public-spot";
import { type PlacesContext, resolvePlace } from "@/lib/places/resolve-place";
import type { Platform } from "@/lib/platform/context";
import { priceStay } from "@/lib/pricing/price-stay";
import { priceSummary } from "@/lib/pricing/public-price";
import { compareRanks, cursorInput, writeCursor } from "./cursor";
import { hasSpotsOpenInPart, nearestOfferedSpots } from "./nearby-spots";
import type { SearchResult } from "./search-result";

export const searchLimits = { defaultRadiusKm: 3, maxRadiusKm: 100, defaultPageSize: 20, maxPageSize: 50 };

export const searchOptionsInput = z.object({
  radius_km: optional(numeric(z.number().positive().max(searchLimits.maxRadiusKm))),
  language: optional(languageInput),
  limit: optional(numeric(z.int().min(1).max(searchLimits.maxPageSize))),
  cursor: optional(cursorInput),
});

export type SearchInput = { destination?: unknown } & StayInput & RawInput<typeof searchOptionsInput>;
export type SearchContext = PlacesContext & Pick<Platform, "db" | "clock" | "settings">;

/** Free spots near a place: nearest first, then cheapest, then by id. */
export async function searchSpots(context: SearchContext, input: SearchInput): Promise<SearchResult> {
  const { db, settings } = context;
  const now = context.clock.now();
  const { language, cursor, ...options } = parseInput(searchOptionsInput, input, {
    radius_km: () => new Refusal("invalid_radius", "range", { field: "radius_km", params: searchLimits }),
  });
  const { radius_km = searchLimits.defaultRadiusKm, limit = searchLimits.defaultPageSize } = options;
  const stay = parseStay(input, now);
  const { place, others } = await resolvePlace(context, {
    destination: input.destination,
    language: language ?? fallbackLanguage,
  });

  const area = { centre: place, radiusKm: radius_km };
  const need = needOf(neededPeriod(stay, now), now);
  const [nearby, moreWithHours] = await Promise.all([
    // One more than a page tells whether another page follows.
    nearestOfferedSpots(db, { area, need, fromM: cursor?.distanceM ?? 0, wanted: limit + 1 }),
    stay.start_time === null && hasSpotsOpenInPart(db, area, need),
  ]);

  const parts = partsOf(stay);
  const ranked = nearby
    .map((found) => {
      const price = priceStay(found.spot, parts);
      return { ...found, price, rank: { distanceM: found.distanceM, total: price.total, id: found.spot.id } };
    })
    .filter(({ rank }) => !cursor || compareRanks(rank, cursor) > 0)
    .sort((a, b) => compareRanks(a.rank, b.rank));
  const page = ranked.slice(0, limit);
  const last = page.at(-1);

  return {
    destination: place.name,
    place,
    other_destinations: others.map(({ name }) => name),
    radius_km,
    language: language ?? fallbackLanguage,
    ...stay,
    days: countDays(stay),
    more_with_hours: moreWithHours,
    more_url:
      settings.PUBLIC_URL +
      searchPath(language, place.name, stay, radius_km === searchLimits.defaultRadiusKm ? {} : { radius_km }),
    spots: page.map(({ spot, distanceM, price, availableSpaces }) => ({
      ...publicSpot(settings, spot, { language, stay }),
      distance_m: distanceM,
      price: priceSummary(price),
      available_spaces: availableSpaces,
    })),
    next_cursor: last && ranked.length > limit ? writeCursor(last.rank) : null,
  };
}
