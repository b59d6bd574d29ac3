import type { MeilisearchApiError } from "meilisearch";
import { distanceM } from "@/lib/core/geo";
import type { Platform } from "@/lib/platform/context";
import type { IndexDefinition, Meili } from "@/lib/platform/meili";
import { synonyms, typoLengths } from "./keywords";
import type { Area } from "./nearby-spots";
import { spotTextChanges } from "./tables";

export type KeywordContext = Pick<Platform, "db"> & { meili?: Meili };

/** All that a text engine does for us. It may propose too much, and never knows what is free. */
interface Candidates {
  ids: string[];
  /** No match nearer than this was left out. */
  completeToM: number;
}

const limit = 200;

/** A row of `spot_texts`, which holds nothing private. */
export interface SpotDocument {
  id: string;
  words: string[];
  _geo: { lat: number; lng: number };
}

export const spotIndex: IndexDefinition = {
  uid: "spots",
  settings: {
    searchableAttributes: ["words"],
    filterableAttributes: ["_geo"],
    sortableAttributes: ["_geo"],
    // Results are ordered by distance, never by how well they match.
    rankingRules: ["sort"],
    typoTolerance: { minWordSizeForTypos: typoLengths },
    synonyms: Object.fromEntries([...synonyms].map(([word, meaning]) => [word, [meaning]])),
  },
};

/** Meilisearch measures along the globe and we on a projection. They differ by less than this. */
const slackM = (metres: number) => 5 + metres / 1000;

/** The nearest spots that may hold the keywords. Undefined when Meilisearch is absent, down or behind. */
export async function meiliCandidates(
  { db, meili }: KeywordContext,
  keywords: string[],
  area: Area,
): Promise<Candidates | undefined> {
  if (!meili) return undefined;
  const [unheard] = await db.select().from(spotTextChanges).limit(1);
  if (unheard) return undefined;

  const centre = `${area.centre.latitude}, ${area.centre.longitude}`;
  const radiusM = area.radiusKm * 1000;
  const answer = await meili.ask((client) =>
    client
      .index<SpotDocument>(spotIndex.uid)
      .search(keywords.join(" "), {
        matchingStrategy: "all",
        filter: `_geoRadius(${centre}, ${Math.ceil(radiusM + slackM(radiusM))})`,
        sort: [`_geoPoint(${centre}):asc`],
        attributesToRetrieve: ["id", "_geo"],
        limit,
      })
      // The server is well, so other searches need not keep away from it.
      .catch((error: MeilisearchApiError) =>
        error.cause?.code === "index_not_found" ? undefined : Promise.reject(error),
      ),
  );
  if (!answer) return undefined;

  const ids = answer.hits.map(({ id }) => id);
  const last = answer.hits[limit - 1]?._geo;
  if (!last) return { ids, completeToM: Infinity };
  const lastM = distanceM(area.centre, { latitude: last.lat, longitude: last.lng });
  return { ids, completeToM: lastM - slackM(lastM) };
}
