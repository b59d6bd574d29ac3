import { asc, desc, inArray } from "drizzle-orm";
import type { Database } from "@/lib/platform/database";
import type { KnownPlace } from "./place";
import { knownPlace, places, placesSummary, type StreetArea } from "./tables";

/** Far more than Belgium has, so that no file can fill the server's memory. */
const maxTownsAndPostcodes = 20_000;

/** With a postcode for each one that only streets mention, in the middle of those streets. */
export async function readTownsAndPostcodes(db: Database): Promise<KnownPlace[]> {
  const stored = await db
    .select(knownPlace)
    .from(places)
    .where(inArray(places.kind, ["town", "postcode"]))
    .orderBy(desc(places.importance), asc(places.id))
    .limit(maxTownsAndPostcodes);
  const codes = new Set(stored.map(({ postcode }) => postcode));
  const ofStreets = (await readStreetAreas(db))
    .filter(({ postcode }, index, areas) => !codes.has(postcode) && postcode !== areas[index - 1]?.postcode)
    .map(
      ({ postcode, municipality, latitude, longitude }): KnownPlace => ({
        id: `streets/${postcode}`,
        kind: "postcode",
        names: municipality,
        aliases: [],
        latitude,
        longitude,
        importance: 0,
        postcode,
      }),
    );
  return [...stored, ...ofStreets];
}

/** By postcode, and within one the municipality with most streets first. It reads no street. */
export async function readStreetAreas(db: Database): Promise<StreetArea[]> {
  const [summary] = await db.select({ areas: placesSummary.streetAreas }).from(placesSummary);
  return summary?.areas ?? [];
}
