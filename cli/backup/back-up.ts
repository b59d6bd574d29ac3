import type { SQL } from "drizzle-orm";
import { sql } from "drizzle-orm";
import type { PhotoSettings, PhotoStore } from "@/lib/listings/photos/photo-store";
import { createPhotoStore } from "@/lib/listings/photos/photo-store";
import { drawingPrefix } from "@/lib/listings/photos/shown-photos";
import type { Platform } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { hasEmbeddedDatabase } from "@/lib/platform/embedded/embedded-database";
import { databaseMode } from "@/lib/platform/installation";
import { appliedMigrations } from "@/lib/platform/migrate";
import type { DatabasePlace } from "@/lib/platform/open-database";
import { describePlace, openDatabase } from "@/lib/platform/open-database";
import { OperatorError } from "@/lib/platform/operator-error";
import { version } from "@/package.json";
import type { AddEntry, Contents } from "./archive";
import { contentsEntry, currentFormat, entryOf, labelEntry, printOf, writeArchive } from "./archive";
import { commaList, fixTextForms, listTables } from "./catalogue";
import { readDemoFiles } from "./demo-files";

/** Backup and restore open the database themselves, as neither may migrate it first. */
export interface BackupContext extends Pick<Platform, "clock" | "log"> {
  settings: DatabasePlace & PhotoSettings & { APP_SECRET?: string };
}

/** Writes the database, its unfinished jobs and the local photos to one file, while servers go on. */
export async function backUp({ settings, clock, log }: BackupContext, { file }: { file: string }) {
  const nothingThere = new OperatorError(
    `There is nothing to back up in ${describePlace(settings)}. Check DATABASE_URL and --data-dir.`,
  );
  if (!settings.DATABASE_URL && !hasEmbeddedDatabase(settings.dataDir)) throw nothingThere;
  const { db, close } = await openDatabase(settings, log);
  try {
    if ((await appliedMigrations(db)).length === 0) throw nothingThere;
    return await writeArchive(file, async (add): Promise<Contents> => {
      await add(labelEntry, JSON.stringify({ format: currentFormat, release: version, madeAt: clock.now() }));
      const addNewPhotos = settings.S3_BUCKET
        ? async () => null
        : photoCopier(createPhotoStore(settings), add);
      // Both before and after, for the photos that are removed and added while the tables are read.
      await addNewPhotos();
      const database = await dumpDatabase(db, add);
      const photos = await addNewPhotos();

      const demoFiles = database.mode === "demo" ? await readDemoFiles(settings.dataDir) : undefined;
      for (const [name, content] of demoFiles ?? []) await add(`demo/${name}`, content);
      const { APP_SECRET } = settings;
      const contents = { ...database, photos, secretPrint: APP_SECRET && printOf(APP_SECRET) };
      await add(contentsEntry, JSON.stringify(contents, null, 2));
      return contents;
    });
  } finally {
    await close();
  }
}

/** Each call adds the files that are new since the last, and gives the total. Drawings are drawn again. */
function photoCopier(store: PhotoStore, add: AddEntry): () => Promise<number> {
  const copied = new Set<string>();
  return async () => {
    for (const name of await store.list("")) {
      if (copied.has(name) || name.startsWith(drawingPrefix) || !entryOf(`photos/${name}`).kind) continue;
      const content = await store.get(name);
      if (!content) continue;
      await add(`photos/${name}`, content);
      copied.add(name);
    }
    return copied.size;
  };
}

const batchRows = 1000;
/** A row with a photo can take megabytes. */
const batchPhotos = 10;

/** Every table and the unfinished jobs, all as of one moment. */
export function dumpDatabase(db: Database, add: AddEntry): Promise<Omit<Contents, "photos">> {
  return db.transaction(
    async (tx) => {
      await fixTextForms(tx);
      const rows: Contents["rows"] = {};
      for (const table of await listTables(tx)) {
        const columns = table.columns.map(({ name }) => name);
        const values = commaList(columns.map((name) => sql`${sql.identifier(name)}::text`));
        const query = sql`select array[${values}] as item from ${sql.identifier(table.name)}`;
        const size = table.columns.some(({ type }) => type === "bytea") ? batchPhotos : batchRows;
        rows[table.name] = await inBatches(tx, query, size, (batch, number) =>
          add(`tables/${table.name}/${number}.json`, JSON.stringify({ columns, rows: batch })),
        );
      }
      const jobs = await inBatches(tx, unfinishedJobs, batchRows, (batch, number) =>
        add(`jobs/${number}.json`, JSON.stringify(batch)),
      );
      const [migrations, mode] = [await appliedMigrations(tx), await databaseMode(tx)];
      return { migrations, mode, rows, jobs, sequences: await readSequences(tx) };
    },
    { isolationLevel: "repeatable read", accessMode: "read only" },
  );
}

/** As the arguments that queue them again, since the queue's own tables change with its releases. */
const unfinishedJobs = sql`
  select json_build_object('task', job.task_identifier, 'payload', stored.payload, 'queue', job.queue_name,
    'run_at', job.run_at, 'max_attempts', job.max_attempts, 'key', job.key, 'priority', job.priority) as item
  from graphile_worker.jobs job join graphile_worker._private_jobs stored using (id)
  where job.attempts < job.max_attempts order by id`;

/** A cursor rather than COPY, which the embedded database cannot stream. Gives the number of rows. */
async function inBatches(
  tx: Database,
  query: SQL,
  size: number,
  take: (items: unknown[], number: number) => Promise<void>,
): Promise<number> {
  await tx.execute(sql`declare dump no scroll cursor for ${query}`);
  let count = 0;
  for (let number = 1; ; number++) {
    const { rows } = await tx.execute(sql.raw(`fetch ${size} from dump`));
    if (rows.length === 0) break;
    count += rows.length;
    await take(
      rows.map(({ item }) => item),
      number,
    );
  }
  await tx.execute(sql`close dump`);
  return count;
}

async function readSequences(tx: Database): Promise<Contents["sequences"]> {
  const { rows } = await tx.execute<{ name: string; value: string }>(sql`
    select sequencename as name, last_value::text as value from pg_sequences
    where schemaname = current_schema() and last_value is not null`);
  return Object.fromEntries(rows.map(({ name, value }) => [name, value]));
}
