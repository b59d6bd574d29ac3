import { asc, gt, inArray, isNull, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/lib/platform/database";
import type { Meili } from "@/lib/platform/meili";
import { completed, rebuildIndex } from "@/lib/platform/meili";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { spotTextChanges as changes, spotTexts } from "../tables";
import { type SpotDocument, spotIndex } from "./spot-index";

type Change = typeof changes.$inferSelect;

/** Queued by a trigger on `spots`. */
export const updateSpotIndexJob = defineJob("update-spot-index", z.object({}));

const batchSize = 10_000;

export async function askForNewIndex(db: Database): Promise<void> {
  await db.execute(sql`
    insert into ${changes} (spot_id) select null where not exists (select from ${changes} where spot_id is null)`);
}

/** Tells Meilisearch all that it has yet to hear. False if another run is at it too, and is left to finish. */
export async function sendChanges(db: Database, meili: Meili): Promise<boolean> {
  for (;;) {
    const wantsNewIndex = (await db.$count(changes, isNull(changes.spotId))) > 0;
    const next = db.select({ spotId: changes.spotId }).from(changes).limit(batchSize);
    const pending = await db
      .select()
      .from(changes)
      .where(wantsNewIndex ? undefined : inArray(changes.spotId, next));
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
    with settled as (delete from ${changes} where id = any(${sql.param(sent.map(({ id }) => id))}) returning id)
    insert into ${changes} (spot_id)
    select distinct spot_id
    from unnest(${sql.param(sent.map(({ id }) => id))}::bigint[], ${sql.param(sent.map(({ spotId }) => spotId))}::text[])
      as sent (id, spot_id)
    left join settled using (id)
    where settled.id is null`);
  return rowCount === 0;
}
