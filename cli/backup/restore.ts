import { sql } from "drizzle-orm";
import { createPhotoStore } from "@/lib/listings/photos/photo-store";
import type { Database } from "@/lib/platform/database";
import { isEmbeddedInUse } from "@/lib/platform/embedded/embedded-database";
import { databaseMode } from "@/lib/platform/installation";
import { compareMigrations, lockSchema, migrateQueue } from "@/lib/platform/migrate";
import { describePlace, openDatabase } from "@/lib/platform/open-database";
import { OperatorError } from "@/lib/platform/operator-error";
import { countInstances } from "@/lib/platform/server-database";
import { askForNewIndex } from "@/lib/search/update-spot-index";
import type { Contents } from "./archive";
import {
  batchSchema,
  contentsEntry,
  contentsSchema,
  currentFormat,
  entryOf,
  labelEntry,
  labelSchema,
  printOf,
  readArchive,
} from "./archive";
import type { BackupContext } from "./back-up";
import { listTables } from "./catalogue";
import type { DemoFiles } from "./demo-files";
import { readDemoFiles, writeDemoFiles } from "./demo-files";
import { loadDatabase } from "./load-database";

/** A server fills these by merely running. */
const housekeeping = ["installation", "rate_limits", "spot_changes", "spot_text_changes", "mcp_calls"];

/** Puts a backup in place, whole or not at all, and migrates it to this release. */
export async function restore(
  { settings, log }: BackupContext,
  { file, replace = false }: { file: string; replace?: boolean },
): Promise<Backup & { lacksSecret: boolean }> {
  const { DATABASE_URL, APP_SECRET, dataDir } = settings;
  const place = describePlace(settings);
  const inUse = new OperatorError(`Oprit is running on ${place}. Stop every instance, then restore.`);
  const backup = await inspectBackup(file);
  const photos = createPhotoStore(settings);
  if (!DATABASE_URL && (await isEmbeddedInUse(dataDir))) throw inUse;

  const { db, pool, close } = await openDatabase(settings, log);
  try {
    if ((await countInstances(db)) > 0) throw inUse;
    // A refused restore must leave the queue's schema alone too.
    await refuseLoss(db, backup, { replace, place, dataDir });
    await migrateQueue(pool, log);
    await db.transaction(async (tx) => {
      // An instance that starts now waits here until the restore is over.
      await lockSchema(tx);
      await refuseLoss(tx, backup, { replace, place, dataDir });
      await loadDatabase(tx, backup, async ({ addRows, addJobs }) => {
        for await (const { name, content } of readArchive(file)) {
          const { kind, key } = entryOf(name);
          if (kind === "table") await addRows(key, batchSchema.parse(JSON.parse(content.toString())));
          if (kind === "jobs") await addJobs(content.toString());
          // A name always stands for the same picture, so this overwrites nothing, even if the rest fails.
          if (kind === "photo") await photos.put(key, content);
        }
      });
      await askForNewIndex(tx);
    });
  } finally {
    await close();
  }
  if (backup.demoFiles.size > 0) await writeDemoFiles(dataDir, backup.demoFiles);
  const { secretPrint } = backup;
  return {
    ...backup,
    lacksSecret: Boolean(secretPrint) && secretPrint !== (APP_SECRET && printOf(APP_SECRET)),
  };
}

async function refuseLoss(
  tx: Database,
  { mode, demoFiles }: Backup,
  { replace, place, dataDir }: { replace: boolean; place: string; dataDir: string },
): Promise<void> {
  const tables = (await listTables(tx)).map(({ name }) => name);
  const isOurs = tables.includes("installation");
  if (tables.length > 0 && !isOurs)
    throw new OperatorError(`Another program has tables in ${place}. Name an empty database.`);
  if (mode === "demo" && isOurs && (await databaseMode(tx)) === "production")
    throw new OperatorError(
      `This is a demo's backup, with simulated payments, and ${place} belongs to \`oprit start\`. Name another database.`,
    );
  if (replace) return;

  const occupied = (where: string) =>
    new OperatorError(`There is data in ${where}. Restore somewhere empty, or add --replace to erase it.`);
  for (const name of tables.filter((table) => !housekeeping.includes(table)))
    if ((await tx.execute(sql`select from ${sql.identifier(name)} limit 1`)).rows.length > 0)
      throw occupied(place);
  if (demoFiles.size === 0) return;
  for (const [name, content] of await readDemoFiles(dataDir))
    if (name !== "secret" && content.length > 0 && !demoFiles.get(name)?.equals(content))
      throw occupied(`the sandbox in ${dataDir}`);
}

export interface Backup extends Contents {
  madeAt: string;
  demoFiles: DemoFiles;
}

/** Reads the whole file, and refuses one that this release cannot restore in full. */
async function inspectBackup(file: string): Promise<Backup> {
  const unusable = (why: string) => new OperatorError(`${file} ${why} Nothing was changed.`);
  const fromNewer = ({ release }: { release: string }) =>
    unusable(`comes from a newer release of Oprit (${release}). Install that one or a later one.`);
  const demoFiles: DemoFiles = new Map();
  const found = { rows: 0, jobs: 0, photos: 0 };
  let label: ReturnType<typeof labelSchema.parse> | undefined;
  let contents: Contents | undefined;
  try {
    for await (const { name, content } of readArchive(file)) {
      const { kind, key } = entryOf(name);
      const json = () => JSON.parse(content.toString());
      if (!label) label = labelSchema.parse(name === labelEntry && json());
      else if (name === contentsEntry) contents = contentsSchema.parse(json());
      else if (kind === "table") found.rows += batchSchema.parse(json()).rows.length;
      else if (kind === "jobs") found.jobs += json().length;
      else if (kind === "photo") found.photos++;
      else if (kind === "demo") demoFiles.set(key, content);
      else throw new Error(`Unknown entry ${name}`);
      if (label.format > currentFormat) break;
    }
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    if (syscall) throw unusable(code === "ENOENT" ? "does not exist." : `cannot be read: ${code}.`);
    contents = undefined;
  }
  if (!label) throw unusable("is not a backup of Oprit.");
  if (label.format > currentFormat) throw fromNewer(label);
  if (
    !contents ||
    found.rows !== countRows(contents) ||
    found.jobs !== contents.jobs ||
    found.photos !== (contents.photos ?? 0)
  )
    throw unusable("is damaged or cut short.");
  if (compareMigrations(contents.migrations).isNewer) throw fromNewer(label);
  return { ...contents, madeAt: label.madeAt, demoFiles };
}

export const countRows = ({ rows }: Contents) => Object.values(rows).reduce((sum, count) => sum + count, 0);
