import { and, asc, desc, eq, inArray, isNotNull, sql } from "drizzle-orm";
import type { Database } from "@/lib/platform/database";
import type { KnownPlace, Names } from "./place";
import { knownPlace, places, placesRevision } from "./tables";

/** Far more than Belgium has, so that no file can fill the server's memory. */
const maxTownsAndPostcodes = 20_000;

/** Changes with each import. Undefined until the first. */
export async function readRevision(db: Database): Promise<string | undefined> {
  const [row] = await db.select().from(placesRevision);
  return row?.revision;
}

/** With a postcode for each one that only streets mention, in the middle of those streets. */
export async function readTownsAndPostcodes(db: Database): Promise<KnownPlace[]> {
  const stored = await db
    .select(knownPlace)
    .from(places)
    .where(inArray(places.kind, ["town", "postcode"]))
    .orderBy(desc(places.importance), asc(places.id))
    .limit(maxTownsAndPostcodes);
  const ofStreets = await db
    .select({
      postcode: places.postcode,
      names: sql<Names>`mode() within group (order by ${places.municipality})`,
      latitude: sql<number>`round(avg(${places.latitude})::numeric, 4)::float8`,
      longitude: sql<number>`round(avg(${places.longitude})::numeric, 4)::float8`,
    })
    .from(places)
    .where(and(eq(places.kind, "street"), isNotNull(places.postcode), isNotNull(places.municipality)))
    .groupBy(places.postcode);
  const codes = new Set(stored.map(({ postcode }) => postcode));
  return [
    ...stored,
    ...ofStreets
      .filter(({ postcode }) => !codes.has(postcode))
      .map(
        (area): KnownPlace => ({
          ...area,
          id: `streets/${area.postcode}`,
          kind: "postcode",
          aliases: [],
          importance: 0,
        }),
      ),
  ];
}
