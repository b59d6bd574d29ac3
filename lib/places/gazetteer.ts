import type { Platform } from "@/lib/platform/context";
import type { Meili } from "@/lib/platform/meili";
import { singleton } from "@/lib/platform/singleton";
import type { FindCandidates } from "./engines/lookup";
import { meiliCandidates } from "./engines/meili-candidates";
import { postgresCandidates } from "./engines/postgres-candidates";
import { readRevision, readTownsAndPostcodes } from "./imported-places";
import { type Atlas, createAtlas } from "./match/atlas";
import { type Understanding, understand } from "./match/understand";
import { createMemory, type Remember } from "./memory";

/** The places as of one import, and what has been worked out about them. */
export interface Edition {
  revision: string | undefined;
  atlas: Atlas;
  understand(text: string): Promise<Understanding>;
  remember: Remember;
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

export function createGazetteer(sources: Sources): Gazetteer {
  let edition: Edition | undefined;
  let check: { at: number; result: Promise<Edition> } | undefined;
  const refresh = () => {
    check = undefined;
  };

  async function latest(): Promise<Edition> {
    const revision = await readRevision(sources.db);
    if (!edition || edition.revision !== revision) edition = await openEdition(sources, revision);
    return edition;
  }

  return {
    refresh,
    current() {
      const now = sources.clock.now().getTime();
      if (!check || Math.abs(now - check.at) >= checkEveryMs) {
        check = { at: now, result: latest() };
        check.result.catch(refresh);
      }
      return check.result;
    },
  };
}

async function openEdition({ db, meili }: Sources, revision: string | undefined): Promise<Edition> {
  const atlas = revision
    ? createAtlas(await readTownsAndPostcodes(db))
    : singleton("built-in-atlas", () => createAtlas([]));
  const find: FindCandidates = async (lookups) => {
    if (!revision || lookups.length === 0) return [];
    return (meili && (await meiliCandidates(meili, revision, lookups))) ?? postgresCandidates(db, lookups);
  };
  const remember = createMemory();
  return {
    revision,
    atlas,
    remember,
    understand: (text) => remember(`?${text}`, () => understand(text, atlas, find)),
  };
}
