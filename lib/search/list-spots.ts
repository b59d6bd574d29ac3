import { and, asc, eq, gt } from "drizzle-orm";
import { z } from "zod";
import { languageInput, numeric, optional, parseInput, type RawInput } from "@/lib/core/input";
import { fallbackLanguage } from "@/lib/core/language";
import { type PublicSpotRow, publicSpot, publicSpotSchema } from "@/lib/listings/public-spot";
import { spots } from "@/lib/listings/tables";
import type { PlacesContext } from "@/lib/places/gazetteer";
import { placeSchema } from "@/lib/places/place";
import { resolvePlace } from "@/lib/places/resolve-place";
import type { Platform } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { onReplicaIfAny } from "@/lib/platform/replica";
import { cursorInput, nextCursor, type Rank } from "./cursor";
import { anyStay, spotFinder } from "./find-spots";
import type { KeywordContext } from "./keyword-search";
import { keywordsInput, radiusInput, searchErrors, searchLimits } from "./search-input";
import { searchResultSchema } from "./search-result";

const maxPageSize = 1000;
const allOfBelgium = { centre: { latitude: 50.847, longitude: 4.352 }, radiusKm: 300 };

const listInput = z.object({
  destination: optional(z.unknown()),
  radius_km: radiusInput,
  keywords: keywordsInput,
  language: optional(languageInput),
  limit: optional(numeric(z.int().min(1).max(maxPageSize))),
  cursor: optional(cursorInput),
});

export const spotListSchema = z.object({
  destination: z.string().nullable().describe("The place that was searched, if one was given."),
  destination_note: searchResultSchema.shape.destination_note,
  place: placeSchema.nullable(),
  other_destinations: z.array(z.string()).describe("Other places that the words may mean."),
  radius_km: z.number().nullable(),
  keywords: z.string().nullable(),
  spots: z.array(publicSpotSchema.extend({ distance_m: z.int().nullable() })),
  next_cursor: z.string().nullable(),
});

export type SpotList = z.output<typeof spotListSchema>;

/** Published spots, free or not: nearest first around a destination, else in an order that stays the same. */
export async function listSpots(
  context: PlacesContext & KeywordContext & Pick<Platform, "clock" | "settings" | "replica">,
  input: RawInput<typeof listInput>,
): Promise<SpotList> {
  const { destination, keywords, language, cursor, ...options } = parseInput(listInput, input, searchErrors);
  const { radius_km = searchLimits.defaultRadiusKm, limit = searchLimits.defaultPageSize } = options;
  const { place, others, note } =
    destination === undefined
      ? { place: null, others: [], note: null }
      : await resolvePlace(context, { destination, language: language ?? fallbackLanguage });

  const area = place ? { centre: place, radiusKm: radius_km } : allOfBelgium;
  const page = { wanted: limit + 1, after: cursor };
  const found = await onReplicaIfAny(context, (copy) =>
    place || keywords
      ? spotFinder(copy, { keywords })({ area, when: anyStay, ...page })
      : inOrderOfId(copy.db, page),
  );

  return {
    destination: place?.name ?? null,
    ...(note && { destination_note: note }),
    place,
    other_destinations: others.map(({ name }) => name),
    radius_km: place && radius_km,
    keywords: keywords ?? null,
    spots: found.slice(0, limit).map(({ spot, distanceM }) => ({
      ...publicSpot(context.settings, spot, { language }),
      distance_m: place && distanceM,
    })),
    next_cursor: nextCursor(found, limit, "distance"),
  };
}

async function inOrderOfId(
  db: Database,
  { wanted, after }: { wanted: number; after?: Rank },
): Promise<(Rank & { spot: PublicSpotRow })[]> {
  const rows = await db
    .select()
    .from(spots)
    .where(and(eq(spots.status, "published"), gt(spots.id, after?.id ?? "")))
    .orderBy(asc(spots.id))
    .limit(wanted);
  return rows.map((spot) => ({ spot, id: spot.id, distanceM: 0, total: 0 }));
}
