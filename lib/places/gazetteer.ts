import { LRUCache } from "lru-cache";
import type { Platform } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import type { Meili } from "@/lib/platform/meili";
import { singleton } from "@/lib/platform/singleton";
import type { FindCandidates } from "./find-candidates";
import { createPostgresFinder, meiliCandidates } from "./find-candidates";
import type { Geocoder } from "./geocoder";
import { locateHouse } from "./house-numbers";
import { lookFurther, mayImprove } from "./look-further";
import type { Atlas } from "./match/atlas";
import { createAtlas } from "./match/atlas";
import { placeHouses } from "./match/place-houses";
import type { Understanding } from "./match/understand";
import { understand } from "./match/understand";
import { readAddressedAreas, readTownsAndPostcodes } from "./read-towns";
import { placesRevision } from "./tables";

/** The places as of one import, and what has been worked out about them. */
export interface Edition {
  revision: string | undefined;
  atlas: Atlas;
  /** Among Oprit's own places. */
  understand(text: string): Promise<Understanding>;
  /** Whether nothing but an import can change this answer. */
  isFinal(own: Understanding): boolean;
  /** Also with the geocoder and the listings, whose answers change and so stand for seconds only. */
  lookUp(text: string): Promise<Understanding>;
  /** Keeps the most recently used answers. A failure is not kept. */
  remember<Value extends object>(key: string, work: () => Promise<Value>): Promise<Value>;
  /** The same, for seconds. */
  rememberBriefly: Edition["remember"];
}

export interface Gazetteer {
  current(): Promise<Edition>;
  /** Makes this process see an import at once. The others see it within seconds. */
  refresh(): void;
}

export interface PlacesContext {
  gazetteer: Gazetteer;
}

type OwnEdition = Omit<Edition, "isFinal" | "lookUp" | "rememberBriefly">;

type Sources = Pick<Platform, "db" | "clock"> & { meili?: Meili; geocoder?: Geocoder };

const checkEveryMs = 2000;
const maxRemembered = { perEdition: 3000, perCheck: 1000 };

/** Without it, a caller whose entry is evicted while she waits gets an error. */
const outlastEviction = { ignoreFetchAbort: true };

export function createGazetteer(sources: Sources): Gazetteer {
  let edition: OwnEdition | undefined;
  const checks = new LRUCache<number, Edition>({
    max: 1,
    ...outlastEviction,
    async fetchMethod() {
      const revision = await readRevision(sources.db);
      if (!edition || edition.revision !== revision) edition = await openEdition(sources, revision);
      return withFurtherSources(sources, edition);
    },
  });
  return {
    current: () => checks.forceFetch(Math.floor(sources.clock.now().getTime() / checkEveryMs)),
    refresh: () => checks.clear(),
  };
}

async function openEdition({ db, meili }: Sources, revision: string | undefined): Promise<OwnEdition> {
  const atlas = revision
    ? createAtlas(await readTownsAndPostcodes(db), await readAddressedAreas(db))
    : singleton("built-in-atlas", () => createAtlas([]));
  const findInPostgres = createPostgresFinder(db);
  const find: FindCandidates = async (lookups) => {
    if (!revision || lookups.length === 0) return [];
    return (meili && (await meiliCandidates(meili, revision, lookups))) ?? findInPostgres(lookups);
  };
  const remember = createMemory(maxRemembered.perEdition);
  const understandAnew = async (text: string) =>
    placeHouses(await understand(text, atlas, find), (street, number) => locateHouse(db, street, number));
  return {
    revision,
    atlas,
    remember,
    understand: (text) => remember(`?${text}`, () => understandAnew(text)),
  };
}

function withFurtherSources(sources: Sources, edition: OwnEdition): Edition {
  const rememberBriefly = createMemory(maxRemembered.perCheck);
  const isFinal = (own: Understanding) => !mayImprove(sources, own);
  return {
    ...edition,
    isFinal,
    rememberBriefly,
    async lookUp(text) {
      const own = await edition.understand(text);
      return isFinal(own)
        ? own
        : rememberBriefly(`?${text}`, () => lookFurther(sources, text, { own, atlas: edition.atlas }));
    },
  };
}

function createMemory(max: number): Edition["remember"] {
  const answers = new LRUCache<string, object, () => Promise<object>>({
    max,
    ...outlastEviction,
    fetchMethod: (_key, _stale, { context: work }) => work(),
  });
  return <Value extends object>(key: string, work: () => Promise<Value>) =>
    answers.forceFetch(key, { context: work }) as Promise<Value>;
}

/** Changes with each import. Undefined until the first. */
export async function readRevision(db: Database): Promise<string | undefined> {
  const [row] = await db.select().from(placesRevision);
  return row?.revision;
}
