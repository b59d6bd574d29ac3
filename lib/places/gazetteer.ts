import { LRUCache } from "lru-cache";
import type { Platform } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import type { Meili } from "@/lib/platform/meili";
import { singleton } from "@/lib/platform/singleton";
import type { FindCandidates } from "./find-candidates";
import { createPostgresFinder, meiliCandidates } from "./find-candidates";
import type { Atlas } from "./match/atlas";
import { createAtlas } from "./match/atlas";
import type { Understanding } from "./match/understand";
import { understand } from "./match/understand";
import { readTownsAndPostcodes } from "./read-towns";
import { placesRevision } from "./tables";

/** The places as of one import, and what has been worked out about them. */
export interface Edition {
  revision: string | undefined;
  atlas: Atlas;
  understand(text: string): Promise<Understanding>;
  /** Keeps the most recently used answers. A failure is not kept. */
  remember<Value extends object>(key: string, work: () => Promise<Value>): Promise<Value>;
}

export interface Gazetteer {
  current(): Promise<Edition>;
  /** Makes this process see an import at once. The others see it within seconds. */
  refresh(): void;
}

export interface PlacesContext {
  gazetteer: Gazetteer;
}

type Sources = Pick<Platform, "db" | "clock"> & { meili?: Meili };

const checkEveryMs = 2000;
const maxRemembered = 3000;

/** Without it, a caller whose entry is evicted while she waits gets an error. */
const outlastEviction = { ignoreFetchAbort: true };

export function createGazetteer(sources: Sources): Gazetteer {
  let edition: Edition | undefined;
  const checks = new LRUCache<number, Edition>({
    max: 1,
    ...outlastEviction,
    async fetchMethod() {
      const revision = await readRevision(sources.db);
      if (!edition || edition.revision !== revision) edition = await openEdition(sources, revision);
      return edition;
    },
  });
  return {
    current: () => checks.forceFetch(Math.floor(sources.clock.now().getTime() / checkEveryMs)),
    refresh: () => checks.clear(),
  };
}

async function openEdition({ db, meili }: Sources, revision: string | undefined): Promise<Edition> {
  const atlas = revision
    ? createAtlas(await readTownsAndPostcodes(db))
    : singleton("built-in-atlas", () => createAtlas([]));
  const findInPostgres = createPostgresFinder(db);
  const find: FindCandidates = async (lookups) => {
    if (!revision || lookups.length === 0) return [];
    return (meili && (await meiliCandidates(meili, revision, lookups))) ?? findInPostgres(lookups);
  };
  const answers = new LRUCache<string, object, () => Promise<object>>({
    max: maxRemembered,
    ...outlastEviction,
    fetchMethod: (_key, _stale, { context: work }) => work(),
  });
  const remember = <Value extends object>(key: string, work: () => Promise<Value>) =>
    answers.forceFetch(key, { context: work }) as Promise<Value>;
  return {
    revision,
    atlas,
    remember,
    understand: (text) => remember(`?${text}`, () => understand(text, atlas, find)),
  };
}

/** Changes with each import. Undefined until the first. */
export async function readRevision(db: Database): Promise<string | undefined> {
  const [row] = await db.select().from(placesRevision);
  return row?.revision;
}
