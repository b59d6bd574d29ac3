import { and, between, desc, eq, sql } from "drizzle-orm";
import type { MultiSearchQuery } from "meilisearch";
import { belgiumBounds } from "@/lib/core/geo";
import type { Database } from "@/lib/platform/database";
import type { IndexDefinition, Meili } from "@/lib/platform/meili";
import { type ImportedWords, readImportedWords } from "./imported-words";
import type { Area } from "./match/atlas";
import { type KnownPlace, type PlaceKind, phrasesOf } from "./place";
import { knownPlace, places } from "./tables";
import { isDistinctive } from "./text/words";

/** A request for imported places with a name like this, or else of this kind. */
export type Lookup = NameLookup | { kind: PlaceKind; area?: Area };

interface NameLookup {
  words: string;
  joined: string;
  /** The name's words one by one, also where they are too common for Meilisearch. By default, `words`. */
  apart?: string[];
  area?: Area;
}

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

/** For one edition of the places. Their words are read when first needed, which with Meilisearch may be never. */
export function createPostgresFinder(db: Database): FindCandidates {
  let reading: Promise<ImportedWords> | undefined;
  return async (lookups) => {
    reading ??= readImportedWords(db).catch((error) => {
      reading = undefined;
      throw error;
    });
    const known = await reading;
    const found = lookups.map((lookup) =>
      "kind" in lookup ? placesOfKind(db, lookup.kind, lookup.area) : placesNamed(db, lookup, known),
    );
    return (await Promise.all(found)).flat();
  };
}

function placesOfKind(db: Database, kind: PlaceKind, area: Area | undefined): Promise<KnownPlace[]> {
  const { south, north, west, east } = boundsOf(area);
  const inArea = and(between(places.latitude, south, north), between(places.longitude, west, east));
  return db
    .select(knownPlace)
    .from(places)
    .where(and(eq(places.kind, kind), inArea))
    .orderBy(desc(places.importance))
    .limit(candidatesPerLookup);
}

/** Nearly every place is a street, so it is quicker to read which are not. */
const sorts = { street: "(!'#other' & !'#area')", other: "'#other'" };

/** A beginning that more words share says too little to pick among the whole country's streets. */
const mostCompletions = 300;

/** Streets are asked for apart, so that a hundred namesakes cannot crowd out the one station. */
function placesNamed(db: Database, lookup: NameLookup, known: ImportedWords): Promise<KnownPlace[]> {
  const { joined, area } = lookup;
  const words = lookup.apart ?? lookup.words.split(" ");
  const typosOf = (word: string) => known.misspeltAs(word).map(term);

  function closestFirst(sort: string, completes: (start: string) => boolean): string[] {
    const begun = (word: string) => (completes(word) ? `${term(word)}:*` : term(word));
    // As in the ranking, only the last word may be unfinished, only a short one abbreviated, and "rue" neither.
    const loosely = (word: string, isLast: boolean) =>
      isDistinctive(word)
        ? anyOf([isLast || word.length <= 3 ? begun(word) : term(word), ...typosOf(word)])
        : term(word);
    const tiers = [
      term(joined),
      anyOf([begun(joined), allOf(words.map(term))]),
      anyOf([...typosOf(joined), allOf(words.map((word, at) => loosely(word, at === words.length - 1)))]),
    ];
    return tiers.map((tier, at) => allOf([sort, tier, ...tiers.slice(0, at).map((given) => `!${given}`)]));
  }

  const isNarrow = cellsOf(area).length > 0;
  return placesWithTerms(db, area, [
    closestFirst(sorts.other, () => true),
    closestFirst(sorts.street, (start) => isNarrow || known.countStartingWith(start) <= mostCompletions),
  ]);
}

/** The imported streets around this one that share one of its names. */
export async function streetsNamedLike(
  db: Database,
  street: KnownPlace,
  radiusM: number,
): Promise<KnownPlace[]> {
  const names = phrasesOf(street).map(({ joined }) => joined);
  const query = allOf([sorts.street, anyOf(names.map(term))]);
  const found = await placesWithTerms(db, { ...street, radiusM }, [[query]]);
  return found.filter((other) => phrasesOf(other).some(({ joined }) => names.includes(joined)));
}

const placeColumns = sql.raw(Object.keys(knownPlace).join(", "));

/** Each list of text-search queries gives its own candidates, from its first query onward. */
async function placesWithTerms(
  db: Database,
  area: Area | undefined,
  lists: string[][],
): Promise<KnownPlace[]> {
  const { south, north, west, east } = boundsOf(area);
  const cells = cellsOf(area);
  const selects = lists.map((queries) => {
    const inArea = queries.map((query) => (cells.length > 0 ? allOf([query, anyOf(cells)]) : query));
    return sql`select ${placeColumns} from places_with_terms(
      ${sql.param(inArea)}::tsquery[], ${south}, ${north}, ${west}, ${east}, ${candidatesPerLookup})`;
  });
  const { rows } = await db.execute<KnownPlace & Record<string, unknown>>(
    sql.join(selects, sql` union all `),
  );
  return rows;
}

/** An empty word is no valid term, and no place is filed under a dash. */
const term = (word: string) => `'${word.replace(/['\\]/g, "$&$&") || "-"}'`;
const anyOf = (queries: string[]) => `(${queries.join(" | ") || term("")})`;
const allOf = (queries: string[]) => `(${queries.join(" & ") || term("")})`;

/** As in the database's `place_terms`. */
const cellsPerDegree = { latitude: 10, longitude: 8 };
const mostCells = 64;

/** None for an area so wide that they would narrow nothing down. */
function cellsOf(area: Area | undefined): string[] {
  const { south, north, west, east } = boundsOf(area);
  const span = (from: number, to: number, perDegree: number) => {
    const first = Math.floor(from * perDegree);
    return Array.from({ length: Math.floor(to * perDegree) - first + 1 }, (_, index) => first + index);
  };
  const [rows, columns] = [
    span(south, north, cellsPerDegree.latitude),
    span(west, east, cellsPerDegree.longitude),
  ];
  if (rows.length * columns.length > mostCells) return [];
  return rows.flatMap((row) => columns.map((column) => term(`@${row}/${column}`)));
}

const metresPerDegree = { latitude: 111_000, longitude: 69_000 };

function boundsOf(area: Area | undefined) {
  if (!area) return belgiumBounds;
  const { latitude, longitude, radiusM } = area;
  const [up, across] = [radiusM / metresPerDegree.latitude, radiusM / metresPerDegree.longitude];
  return { south: latitude - up, north: latitude + up, west: longitude - across, east: longitude + across };
}
