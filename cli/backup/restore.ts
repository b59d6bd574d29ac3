import { sql } from "drizzle-orm";
import { createPhotoStore } from "@/lib/listings/photos/photo-store";
import type { Database } from "@/lib/platform/database";
import { isEmbeddedInUse } from "@/lib/platform/embedded/embedded-database";
import { databaseMode } from "@/lib/platform/installation";
import { lockSchema, migrateQueue } from "@/lib/platform/migrate";
import { describePlace, reachDatabase } from "@/lib/platform/open-database";
import { OperatorError } from "@/lib/platform/operator-error";
import { countInstances } from "@/lib/platform/watch-database";
import { askForNewIndex } from "@/lib/search/keywords/send-changes";
import { readArchive } from "./archive";
import type { BackupContext } from "./back-up";
import { listTables } from "./catalogue";
import { readDemoFiles, writeDemoFiles } from "./demo-files";
import { batchSchema, entryOf, printOf } from "./format";
import { type Backup, inspectBackup } from "./inspect-backup";
import { loadDatabase } from "./load-database";

/** A server fills these by merely running. */
const housekeeping = ["installation", "rate_limits", "spot_text_changes", "mcp_calls"];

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

  const { db, pool, close } = await reachDatabase(settings, log);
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
