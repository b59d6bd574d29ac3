import { randomUUID } from "node:crypto";
import type { EnqueuedTaskPromise, Meilisearch, Settings } from "meilisearch";
import type { Meili } from "./client";

export interface IndexDefinition {
  uid: string;
  settings: Settings;
}

/** A draft that nobody has written to for this long was left by a crash. */
const abandonedAfterMs = 2 * 60_000;

/** Meilisearch accepts a write at once, and only its task says whether it worked. */
export async function completed(enqueued: EnqueuedTaskPromise): Promise<void> {
  const { status, type, error } = await enqueued.waitTask();
  if (status !== "succeeded") throw new Error(`Meilisearch's ${type} ended as ${status}: ${error?.message}`);
}

/**
 * Fills a draft index and swaps it in, so that searches see the old documents until they see all the
 * new ones. Does nothing while another rebuild is under way. Each document needs an `id`.
 */
export async function rebuildIndex(
  { patient: client }: Meili,
  { uid, settings }: IndexDefinition,
  batches: AsyncIterable<{ id: string }[]>,
): Promise<void> {
  const prefix = `${uid}-draft-`;
  if (await hasBusyDraft(client, prefix)) return;
  const draft = client.index(prefix + randomUUID());
  try {
    await completed(client.createIndex(draft.uid, { primaryKey: "id" }));
    await completed(draft.updateSettings(settings));
    for await (const batch of batches) await completed(draft.addDocuments(batch));
    // Only indexes that exist can be swapped. If this one does, the task fails harmlessly.
    await client.createIndex(uid, { primaryKey: "id" }).waitTask();
    // The client's type asks for `rename`, which Meilisearch 1.5 refuses.
    const swap = { indexes: [uid, draft.uid] } as Parameters<Meilisearch["swapIndexes"]>[0][number];
    await completed(client.swapIndexes([swap]));
  } finally {
    await client.deleteIndex(draft.uid).waitTask();
  }
}

async function hasBusyDraft(client: Meilisearch, prefix: string): Promise<boolean> {
  const { results } = await client.getRawIndexes({ limit: 1000 });
  const drafts = results.filter(({ uid }) => uid.startsWith(prefix));
  // Meilisearch stamps its indexes with the real time.
  const abandoned = drafts.filter(
    ({ updatedAt }) => Date.now() - new Date(updatedAt).getTime() > abandonedAfterMs,
  );
  for (const { uid } of abandoned) await client.deleteIndex(uid);
  return drafts.length > abandoned.length;
}
