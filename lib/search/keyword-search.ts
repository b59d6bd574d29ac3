import { sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import type { MeilisearchApiError } from "meilisearch";
import { type Coordinates, distanceM } from "@/lib/core/geo";
import type { PublicSpotRow } from "@/lib/listings/public-spot";
import type { Platform } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import type { IndexDefinition, Meili } from "@/lib/platform/meili";
import { holdsKeywords, readKeywords, synonyms, typoLengths } from "./keywords";
import { type Area, areaArguments } from "./nearby-spots";
import { spotTextChanges } from "./tables";

export type KeywordContext = Pick<Platform, "db"> & { meili?: Meili };

export interface KeywordSearch {
  matches(spot: PublicSpotRow): boolean;
  /** Spots that may match, nearest first, each batch with the distance up to which none is still to come. */
  candidates(area: Area, fromM: number): AsyncGenerator<{ ids: string[]; completeToM: number }>;
}

const firstPageSize = 200;
const batchSize = 200;

/** Undefined for text without a word in it, which asks for nothing. */
export function keywordSearch(context: KeywordContext, typed: string): KeywordSearch | undefined {
  const keywords = readKeywords(typed);
  if (keywords.length === 0) return undefined;
  // The alternatives to an empty search ask about the same area for many days.
  const proposals = new LRUCache<string, ReturnType<typeof propose>, KeywordQuery>({
    max: 16,
    memoMethod: (_key, _stale, { context: query }) => propose(context, query),
  });

  return {
    matches: (spot) => holdsKeywords(spot, keywords),
    async *candidates(area, fromM) {
      const seen = new Set<string>();
      // Each page starts from the first hit: an offset would skip one when the index changes in between.
      for (let limit = firstPageSize; ; limit *= 5) {
        const { proposed, completeToM } = await proposals.memo(`${area.radiusKm} ${limit}`, {
          context: { keywords, area, limit },
        });
        const fresh = proposed.filter(({ id, metres }) => metres >= fromM - 1 && !seen.has(id));
        for (let start = 0; start < fresh.length; start += batchSize) {
          const ids = fresh.slice(start, start + batchSize).map(({ id }) => id);
          for (const id of ids) seen.add(id);
          yield {
            ids,
            completeToM: Math.min(completeToM, (fresh[start + batchSize]?.metres ?? Infinity) - 1),
          };
        }
        if (completeToM === Infinity) return;
      }
    },
  };
}

interface KeywordQuery {
  keywords: string[];
  area: Area;
  limit: number;
}

/** All that a text engine does for us. It may propose too much, and never knows what is free. */
interface Candidates {
  spots: ({ id: string } & Coordinates)[];
  /** No match nearer than this was left out. */
  completeToM: number;
}

async function propose(context: KeywordContext, query: KeywordQuery) {
  const { spots, completeToM } =
    (await meiliCandidates(context, query)) ?? (await postgresCandidates(context.db, query));
  const measured = spots.map((spot) => ({ id: spot.id, metres: distanceM(query.area.centre, spot) }));
  return { proposed: measured.sort((a, b) => a.metres - b.metres), completeToM };
}

/** A row of `spot_texts`, which holds nothing private. */
export interface SpotDocument {
  id: string;
  words: string[];
  _geo: { lat: number; lng: number };
}

/** Meilisearch drops hits past this number without a word, so PostgreSQL takes a search that needs more. */
export const maxTotalHits = 1000;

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
    pagination: { maxTotalHits },
  },
};

/** Meilisearch measures along the globe and we on a projection. They differ by less than this. */
const slackM = (metres: number) => 5 + metres / 1000;

/** The nearest `limit` candidates. Undefined when Meilisearch is absent, down, behind or out of its depth. */
async function meiliCandidates(
  { db, meili }: KeywordContext,
  { keywords, area, limit }: KeywordQuery,
): Promise<Candidates | undefined> {
  if (!meili || limit > maxTotalHits) return undefined;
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

  const spots = answer.hits.map(({ id, _geo }) => ({ id, latitude: _geo.lat, longitude: _geo.lng }));
  const last = spots[limit - 1];
  if (!last) return { spots, completeToM: Infinity };
  const lastM = distanceM(area.centre, last);
  return { spots, completeToM: lastM - slackM(lastM) };
}

/** Every candidate in the area at once: a trigram index cannot stop at the nearest. */
async function postgresCandidates(db: Database, { keywords, area }: KeywordQuery): Promise<Candidates> {
  const forEachKeyword = keywords.map((keyword) => {
    const spellings = [keyword, synonyms.get(keyword) ?? []].flat();
    return sql`select spot_id as id, latitude, longitude
      from spot_texts_like(${sql.param(spellings)}, ${areaArguments(area)})`;
  });
  const { rows } = await db.execute<{ id: string; latitude: number; longitude: number }>(
    sql.join(forEachKeyword, sql` intersect `),
  );
  return { spots: rows, completeToM: Infinity };
}
