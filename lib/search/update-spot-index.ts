import { isDeepStrictEqual } from "node:util";
import { asc, gt, inArray, isNotNull, isNull, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Platform } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import type { Meili } from "@/lib/platform/meili";
import { completed, rebuildIndex } from "@/lib/platform/meili";
import { OperatorError } from "@/lib/platform/operator-error";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { type KeywordContext, type SpotDocument, spotIndex } from "./keyword-search";
import { spotTextChanges, spotTexts } from "./tables";

type Change = typeof spotTextChanges.$inferSelect;

/** Queued by a trigger on `spots`. */
export const updateSpotIndexJob = defineJob("update-spot-index", z.object({}));

const batchSize = 10_000;

type Context = KeywordContext & Pick<Platform, "log">;

/** A failure needs no retry of its own: the changes wait in their table for the check of each minute. */
export async function updateSpotIndex({ db, log, meili }: Context): Promise<void> {
  if (!meili) {
    // Nobody is listening, so one row stands for all changes until somebody does.
    await askForNewIndex(db);
    await db.delete(spotTextChanges).where(isNotNull(spotTextChanges.spotId));
    return;
  }
  try {
    if (!(await hasOurIndex(meili))) await askForNewIndex(db);
    await sendChanges(db, meili);
  } catch (error) {
    log.warn({ err: error }, "The spot index could not be updated, and will be tried again");
  }
}

/** How a server catches up that was down, or came back empty or from an old copy. */
export async function checkSpotIndex(context: Context): Promise<void> {
  const { db, meili } = context;
  const stats = await meili?.ask((client) => client.getStats());
  const isQuiet = stats && (await db.$count(spotTextChanges)) === 0;
  if (isQuiet && stats.indexes[spotIndex.uid]?.numberOfDocuments !== (await db.$count(spotTexts)))
    await askForNewIndex(db);
  await updateSpotIndex(context);
}

/** The synonyms tell it from an index that an earlier release made, or that a write created bare. */
async function hasOurIndex({ patient }: Meili): Promise<boolean> {
  const { results } = await patient.getRawIndexes({ limit: 1000 });
  return (
    results.some(({ uid }) => uid === spotIndex.uid) &&
    isDeepStrictEqual(await patient.index(spotIndex.uid).getSynonyms(), spotIndex.settings.synonyms)
  );
}

/** Builds a new index beside the old one and swaps them. PostgreSQL answers searches meanwhile. */
export async function rebuildSpotIndex({ db, meili }: KeywordContext): Promise<{ indexed: number }> {
  if (!meili)
    throw new OperatorError("MEILI_URL is not set, and without Meilisearch there is no index to rebuild.");
  await askForNewIndex(db);
  const finished = await sendChanges(db, meili).catch((error: Error) => {
    throw new OperatorError(`The index was not rebuilt. Check MEILI_URL and MEILI_KEY. ${error.message}`);
  });
  if (!finished) throw new OperatorError("Another process is rebuilding the index. Let it finish.");
  return { indexed: await db.$count(spotTexts) };
}

export async function askForNewIndex(db: Database): Promise<void> {
  await db.execute(sql`
    insert into ${spotTextChanges} (spot_id) select null
    where not exists (select from ${spotTextChanges} where spot_id is null)`);
}

/** Tells Meilisearch all that it has yet to hear. False if another run is at it too, and is left to finish. */
async function sendChanges(db: Database, meili: Meili): Promise<boolean> {
  for (;;) {
    const wantsNewIndex = (await db.$count(spotTextChanges, isNull(spotTextChanges.spotId))) > 0;
    const next = db.select({ spotId: spotTextChanges.spotId }).from(spotTextChanges).limit(batchSize);
    const pending = await db
      .select()
      .from(spotTextChanges)
      .where(wantsNewIndex ? undefined : inArray(spotTextChanges.spotId, next));
    if (pending.length === 0) return true;
    if (!wantsNewIndex) await sendDocuments(db, meili, pending);
    else if (!(await sendEverything(db, meili))) return false;
    if (await settle(db, pending)) continue;
    // Two runs that both went on would keep undoing each other.
    await enqueue(db, updateSpotIndexJob, {}, { key: updateSpotIndexJob.name });
    return false;
  }
}

async function sendDocuments(db: Database, { patient }: Meili, pending: Change[]): Promise<void> {
  const ids = new Set(pending.flatMap(({ spotId }) => spotId ?? []));
  const documents = await readDocuments(db, sql`${spotTexts.spotId} = any(${sql.param([...ids])})`);
  for (const { id } of documents) ids.delete(id);
  const index = patient.index(spotIndex.uid);
  if (documents.length > 0) await completed(index.addDocuments(documents));
  if (ids.size > 0) await completed(index.deleteDocuments([...ids]));
}

async function sendEverything(db: Database, meili: Meili): Promise<boolean> {
  let wasRead = false;
  async function* batches() {
    wasRead = true;
    for (let after = ""; ; ) {
      const documents = await readDocuments(db, gt(spotTexts.spotId, after));
      if (documents.length === 0) return;
      yield documents;
      after = documents.at(-1)?.id ?? after;
    }
  }
  await rebuildIndex(meili, spotIndex, batches());
  return wasRead;
}

async function readDocuments(db: Database, which: SQL): Promise<SpotDocument[]> {
  const rows = await db.select().from(spotTexts).where(which).orderBy(asc(spotTexts.spotId)).limit(batchSize);
  return rows.map((row) => ({
    id: row.spotId,
    words: row.words,
    _geo: { lat: row.latitude, lng: row.longitude },
  }));
}

/**
 * False if a change is already gone: it was sent by another run at the same time, and either may have
 * written last, with the older text. So it is noted again, and no lock is held while Meilisearch works.
 */
async function settle(db: Database, sent: Change[]): Promise<boolean> {
  const { rowCount } = await db.execute(sql`
    with settled as (delete from ${spotTextChanges} where id = any(${sql.param(sent.map(({ id }) => id))}) returning id)
    insert into ${spotTextChanges} (spot_id)
    select distinct spot_id
    from unnest(${sql.param(sent.map(({ id }) => id))}::bigint[], ${sql.param(sent.map(({ spotId }) => spotId))}::text[])
      as sent (id, spot_id)
    left join settled using (id)
    where settled.id is null`);
  return rowCount === 0;
}
