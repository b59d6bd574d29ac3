import { distanceM } from "@/lib/core/geo";
import type { PublicSpotRow } from "@/lib/listings/public-spot";
import { createMemory } from "@/lib/places/memory";
import type { Platform } from "@/lib/platform/context";
import type { Meili } from "@/lib/platform/meili";
import type { Area } from "../nearby-spots";
import { meiliCandidates } from "./meili-candidates";
import { postgresCandidates } from "./postgres-candidates";
import { holdsKeywords, readKeywords } from "./read-keywords";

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
  const remember = createMemory();

  const propose = (area: Area, limit: number) =>
    remember(`${area.radiusKm} ${limit}`, async () => {
      const { spots, completeToM } =
        (await meiliCandidates(context, { keywords, area, limit })) ??
        (await postgresCandidates(context.db, { keywords, area }));
      const measured = spots.map((spot) => ({ id: spot.id, metres: distanceM(area.centre, spot) }));
      return { proposed: measured.sort((a, b) => a.metres - b.metres), completeToM };
    });

  return {
    matches: (spot) => holdsKeywords(spot, keywords),
    async *candidates(area, fromM) {
      const seen = new Set<string>();
      // Each page starts from the first hit: an offset would skip one when the index changes in between.
      for (let limit = firstPageSize; ; limit *= 5) {
        const { proposed, completeToM } = await propose(area, limit);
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
