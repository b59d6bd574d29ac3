import { and, between, desc, eq, sql } from "drizzle-orm";
import { belgiumBounds } from "@/lib/core/geo";
import type { Database } from "@/lib/platform/database";
import type { Area } from "../match/atlas";
import type { KnownPlace } from "../place";
import { knownPlace, places } from "../tables";
import { candidatesPerLookup, type Lookup } from "./lookup";

const metresPerDegree = { latitude: 111_000, longitude: 69_000 };

export async function postgresCandidates(db: Database, lookups: Lookup[]): Promise<KnownPlace[]> {
  return (await Promise.all(lookups.map((lookup) => lookUp(db, lookup)))).flat();
}

async function lookUp(db: Database, lookup: Lookup): Promise<KnownPlace[]> {
  const { south, north, west, east } = lookup.area ? boundsOf(lookup.area) : belgiumBounds;
  if ("kind" in lookup) {
    const inArea = and(between(places.latitude, south, north), between(places.longitude, west, east));
    return db
      .select(knownPlace)
      .from(places)
      .where(and(eq(places.kind, lookup.kind), inArea))
      .orderBy(desc(places.importance))
      .limit(candidatesPerLookup);
  }
  const { rows } = await db.execute<KnownPlace & Record<string, unknown>>(sql`
    select ${sql.raw(Object.keys(knownPlace).join(", "))}
    from similar_places(${lookup.words}, ${lookup.joined}, ${south}, ${north}, ${west}, ${east}, ${candidatesPerLookup})
  `);
  return rows;
}

function boundsOf({ latitude, longitude, radiusM }: Area) {
  const [up, across] = [radiusM / metresPerDegree.latitude, radiusM / metresPerDegree.longitude];
  return { south: latitude - up, north: latitude + up, west: longitude - across, east: longitude + across };
}
