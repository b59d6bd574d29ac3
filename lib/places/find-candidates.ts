import { and, between, desc, eq, sql } from "drizzle-orm";
import type { MultiSearchQuery } from "meilisearch";
import { belgiumBounds } from "@/lib/core/geo";
import type { Database } from "@/lib/platform/database";
import type { IndexDefinition, Meili } from "@/lib/platform/meili";
import type { Area } from "./match/atlas";
import type { KnownPlace, PlaceKind } from "./place";
import { knownPlace, places } from "./tables";

/** A request for imported places with a name like this, or else of this kind. */
export type Lookup = ({ words: string; joined: string } | { kind: PlaceKind }) & { area?: Area };

/** All that a search engine does for us. It may return too much, since the ranking is ours. */
export type FindCandidates = (lookups: Lookup[]) => Promise<KnownPlace[]>;

const candidatesPerLookup = 40;

/** Towns and postcodes are matched in memory, so the engines leave them out. */
export const isForEngines = ({ kind }: KnownPlace) => kind !== "town" && kind !== "postcode";

export interface PlaceDocument {
  id: string;
  place: KnownPlace;
  words: string;
  kind: string;
  /** Among equal matches: the important first, then those with short names. */
  rank: number;
  _geo: { lat: number; lng: number };
  /** Of the places that the index was built from. */
  revision: string;
}

export const placeIndex: IndexDefinition = {
  uid: "oprit-places",
  settings: {
    searchableAttributes: ["words"],
    filterableAttributes: ["kind", "_geo"],
    displayedAttributes: ["place", "revision"],
    rankingRules: ["words", "typo", "exactness", "rank:desc"],
    typoTolerance: { minWordSizeForTypos: { oneTypo: 4, twoTypos: 7 } },
  },
};

/** Undefined when Meilisearch is down, or has not caught up with the last import. */
export async function meiliCandidates(
  meili: Meili,
  revision: string,
  lookups: Lookup[],
): Promise<KnownPlace[] | undefined> {
  const anyDocument = { indexUid: placeIndex.uid, limit: 1 };
  const queries = [anyDocument, ...lookups.flatMap(queriesFor)];
  const answer = await meili.ask((client) => client.multiSearch({ queries }));
  const [sample, ...hits] = answer?.results.map((result) => result.hits as PlaceDocument[]) ?? [];
  return sample?.[0]?.revision === revision ? hits.flat().map(({ place }) => place) : undefined;
}

function queriesFor(lookup: Lookup): MultiSearchQuery[] {
  const { area } = lookup;
  const filter = area ? [`_geoRadius(${area.latitude}, ${area.longitude}, ${Math.round(area.radiusM)})`] : [];
  const query = { indexUid: placeIndex.uid, filter, limit: candidatesPerLookup };
  if ("kind" in lookup) return [{ ...query, filter: [...filter, `kind = ${lookup.kind}`] }];
  return [...new Set([lookup.words, lookup.joined])].map((q) => ({ ...query, q }));
}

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
