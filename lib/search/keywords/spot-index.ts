import type { IndexDefinition } from "@/lib/platform/meili";
import { typoLengths } from "./read-keywords";
import { synonyms } from "./synonyms";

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
