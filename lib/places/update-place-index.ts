import { asc, gt } from "drizzle-orm";
import { z } from "zod";
import type { Platform } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import type { Meili } from "@/lib/platform/meili";
import { rebuildIndex } from "@/lib/platform/meili";
import { defineJob } from "@/lib/platform/queue";
import { type PlaceDocument, placeIndex } from "./find-candidates";
import { readRevision } from "./gazetteer";
import { knownPlace, places } from "./tables";

export const updatePlaceIndexJob = defineJob("update-place-index", z.object({}));

const batchSize = 10_000;

/**
 * Rebuilds Meilisearch's index if it is behind or gone. It also runs each minute, which is how a server
 * that was down catches up, so a failure needs no retry of its own.
 */
export async function updatePlaceIndex({
  db,
  log,
  meili,
}: Pick<Platform, "db" | "log"> & { meili?: Meili }): Promise<void> {
  const revision = meili && (await readRevision(db));
  if (!meili || !revision) return;
  try {
    if ((await indexedRevision(meili)) !== revision)
      await rebuildIndex(meili, placeIndex, documents(db, revision));
  } catch (error) {
    log.warn({ err: error }, "The place index could not be updated, and will be tried again");
  }
}

async function indexedRevision({ patient }: Meili): Promise<string | undefined> {
  const { results } = await patient.getRawIndexes({ limit: 1000 });
  if (!results.some(({ uid }) => uid === placeIndex.uid)) return undefined;
  const { hits } = await patient.index<PlaceDocument>(placeIndex.uid).search("", { limit: 1 });
  return hits[0]?.revision;
}

async function* documents(db: Database, revision: string): AsyncGenerator<PlaceDocument[]> {
  for (let after: string | undefined = ""; after !== undefined; ) {
    const rows = await readBatch(db, after);
    after = rows.at(-1)?.place.id;
    if (rows.length === 0) return;
    yield rows.map(({ place, words }) => ({
      id: place.id,
      place,
      words,
      kind: place.kind,
      rank: Math.round(place.importance * 1000) - words.length,
      _geo: { lat: place.latitude, lng: place.longitude },
      revision,
    }));
  }
}

const readBatch = (db: Database, after: string) =>
  db
    .select({ place: knownPlace, words: places.searchText })
    .from(places)
    .where(gt(places.id, after))
    .orderBy(asc(places.id))
    .limit(batchSize);
