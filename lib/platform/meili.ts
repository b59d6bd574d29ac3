import { randomUUID } from "node:crypto";
import type { EnqueuedTaskPromise, Settings } from "meilisearch";
import { Meilisearch } from "meilisearch";
import type { Platform } from "./context";
import { pauseAfterFailure } from "./pause-after-failure";

export interface Meili {
  /** For jobs, which can wait and retry. */
  patient: Meilisearch;
  /** For a driver who is waiting. Undefined when the server is slow or down: ask PostgreSQL instead. */
  ask<Answer>(question: (client: Meilisearch) => Promise<Answer>): Promise<Answer | undefined>;
}

const timeoutsMs = { ask: 750, request: 60_000, task: 600_000 };

/** Undefined without `MEILI_URL`. */
export function createMeili({
  settings,
  clock,
  log,
}: Pick<Platform, "settings" | "clock" | "log">): Meili | undefined {
  const { MEILI_URL: host, MEILI_KEY: apiKey } = settings;
  if (!host) return undefined;
  const connect = (timeout: number) =>
    new Meilisearch({
      host,
      apiKey,
      timeout,
      // A compressed answer stalls for 40 ms.
      requestInit: { headers: { "accept-encoding": "identity" } },
      defaultWaitOptions: { timeout: timeoutsMs.task, interval: 50 },
    });
  const hurried = connect(timeoutsMs.ask);
  const attempt = pauseAfterFailure({
    clock,
    firstMs: 1000,
    longestMs: 30_000,
    report: (error) => log.warn({ err: error }, "Meilisearch did not answer, so PostgreSQL takes over"),
  });
  return { patient: connect(timeoutsMs.request), ask: (question) => attempt(() => question(hurried)) };
}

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
