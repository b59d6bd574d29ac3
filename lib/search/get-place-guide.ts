import { distanceM } from "@/lib/core/geo";
import type { Language } from "@/lib/core/language";
import { type MainPlace, mainPlaces } from "@/lib/places/built-in/main-places";
import { writeCoordinates } from "@/lib/places/text/coordinates";
import { singleton } from "@/lib/platform/singleton";
import { listSpots } from "./list-spots";

type GuideContext = Parameters<typeof listSpots>[0];

const guideLimits = { counted: 200, shown: 12, nearbyPlaces: 8 };

/** The towns and stations that have a page, most important first. */
export const guidedPlaces = () => singleton("guided-places", mainPlaces);

const spotsAround = (context: GuideContext, place: MainPlace, limit: number, language?: Language) =>
  listSpots(context, { destination: writeCoordinates(place), limit, language });

/** What parking around a main town or station is like, whatever the day. The figures cover the nearest spots. */
export async function getPlaceGuide(context: GuideContext, input: { slug: string; language: Language }) {
  const place = guidedPlaces().find(({ slug }) => slug === input.slug);
  if (!place) return undefined;
  const { spots, next_cursor } = await spotsAround(context, place, guideLimits.counted, input.language);
  const dayPrices = spots.map((spot) => spot.day_price).sort((a, b) => Number(a) - Number(b));
  const [lowest, usual] = [dayPrices[0], dayPrices[Math.floor(dayPrices.length / 2)]];

  return {
    place,
    spots: spots.slice(0, guideLimits.shown).map((spot) => ({ ...spot, distance_m: spot.distance_m ?? 0 })),
    figures:
      lowest && usual ? { count: spots.length, hasMore: next_cursor !== null, lowest, usual } : undefined,
    hasLowEmissionZone: spots.some((spot) => spot.low_emission_zone),
    nearby: guidedPlaces()
      .filter((other) => other !== place)
      .sort((a, b) => distanceM(place, a) - distanceM(place, b))
      .slice(0, guideLimits.nearbyPlaces),
  };
}

export type PlaceGuide = NonNullable<Awaited<ReturnType<typeof getPlaceGuide>>>;

/** The places whose page has a spot to show. */
export async function listPlacesWithSpots(context: GuideContext): Promise<MainPlace[]> {
  const found = [];
  for (const place of guidedPlaces()) {
    if ((await spotsAround(context, place, 1)).spots.length > 0) found.push(place);
  }
  return found;
}
