import type { Area } from "../match/atlas";
import type { KnownPlace, PlaceKind } from "../place";

/** A request for imported places with a name like this, or else of this kind. */
export type Lookup = ({ words: string; joined: string } | { kind: PlaceKind }) & { area?: Area };

/** All that a search engine does for us. It may return too much, since the ranking is ours. */
export type FindCandidates = (lookups: Lookup[]) => Promise<KnownPlace[]>;

export const candidatesPerLookup = 40;

/** Towns and postcodes are matched in memory, so the engines leave them out. */
export const isForEngines = ({ kind }: KnownPlace) => kind !== "town" && kind !== "postcode";
