import { drawingPrefix } from "@/lib/listings/photos/drawing-keys";
import { createPhotoStore, type PhotoSettings, type PhotoStore } from "@/lib/listings/photos/photo-store";
import type { Platform } from "@/lib/platform/context";
import { hasEmbeddedDatabase } from "@/lib/platform/embedded/embedded-database";
import { appliedMigrations } from "@/lib/platform/migrate";
import { type DatabasePlace, describePlace, reachDatabase } from "@/lib/platform/open-database";
import { OperatorError } from "@/lib/platform/operator-error";
import { version } from "@/package.json";
import { type AddEntry, writeArchive } from "./archive";
import { readDemoFiles } from "./demo-files";
import { dumpDatabase } from "./dump-database";
import { type Contents, contentsEntry, currentFormat, entryOf, labelEntry, printOf } from "./format";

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
  const { db, close } = await reachDatabase(settings, log);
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
