import type { MultiSearchQuery } from "meilisearch";
import type { IndexDefinition, Meili } from "@/lib/platform/meili";
import type { KnownPlace } from "../place";
import { candidatesPerLookup, type Lookup } from "./lookup";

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

const indexUid = placeIndex.uid;

/** Undefined when Meilisearch is down, or has not caught up with the last import. */
export async function meiliCandidates(
  meili: Meili,
  revision: string,
  lookups: Lookup[],
): Promise<KnownPlace[] | undefined> {
  const anyDocument = { indexUid, limit: 1 };
  const queries = [anyDocument, ...lookups.flatMap(queriesFor)];
  const answer = await meili.ask((client) => client.multiSearch({ queries }));
  const [sample, ...hits] = answer?.results.map((result) => result.hits as PlaceDocument[]) ?? [];
  return sample?.[0]?.revision === revision ? hits.flat().map(({ place }) => place) : undefined;
}

function queriesFor(lookup: Lookup): MultiSearchQuery[] {
  const { area } = lookup;
  const filter = area ? [`_geoRadius(${area.latitude}, ${area.longitude}, ${Math.round(area.radiusM)})`] : [];
  const query = { indexUid, filter, limit: candidatesPerLookup };
  if ("kind" in lookup) return [{ ...query, filter: [...filter, `kind = ${lookup.kind}`] }];
  return [...new Set([lookup.words, lookup.joined])].map((q) => ({ ...query, q }));
}
