import { asc, desc, inArray } from "drizzle-orm";
import { distanceM } from "@/lib/core/geo";
import type { Database } from "@/lib/platform/database";
import type { KnownPlace } from "./place";
import { knownPlace, places, placesSummary, type StreetArea } from "./tables";

/** Far more than Belgium has, so that no file can fill the server's memory. */
const maxTownsAndPostcodes = 20_000;
/** Further than any municipality reaches: such a street has a wrong position. */
const furthestStreetM = 20_000;

export const readTownsAndPostcodes = (db: Database): Promise<KnownPlace[]> =>
  db
    .select(knownPlace)
    .from(places)
    .where(inArray(places.kind, ["town", "postcode"]))
    .orderBy(desc(places.importance), asc(places.id))
    .limit(maxTownsAndPostcodes);

/** Each postcode and municipality that imported streets mention, in the middle of those streets. */
export async function readAddressedAreas(db: Database): Promise<KnownPlace[]> {
  const [summary] = await db.select({ areas: placesSummary.streetAreas }).from(placesSummary);
  const groups = new Map<string, [StreetArea, ...StreetArea[]]>();
  for (const area of summary?.areas.slice(0, maxTownsAndPostcodes) ?? []) {
    // The first digit of a postcode tells namesakes in two provinces apart.
    for (const key of [area.postcode, `${area.municipality.local}/${area.postcode[0]}`])
      groups.set(key, [...(groups.get(key) ?? []), area]);
  }
  return [...groups].map(([key, areas]) => {
    const [{ postcode, municipality, latitude, longitude }] = areas.sort((a, b) => b.streets - a.streets);
    const corners = areas.flatMap(({ south, north, west, east }) =>
      [south, north].flatMap((latitude) => [west, east].map((longitude) => ({ latitude, longitude }))),
    );
    const furthestM = Math.max(...corners.map((corner) => distanceM(corner, { latitude, longitude })));
    return {
      id: `streets/${key}`,
      kind: key === postcode ? "postcode" : "town",
      names: municipality,
      aliases: [],
      latitude,
      longitude,
      importance: 0,
      postcode,
      municipality,
      streetsWithinM: Math.min(furthestM, furthestStreetM),
    };
  });
}
