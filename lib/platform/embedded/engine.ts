import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import type { PGlite } from "@electric-sql/pglite";
import tar from "tar-stream";
import { packageFile } from "../package-files";

/** Opens PGlite on a directory. Only the directory's owner may call this. */
export async function openEngine(directory: string): Promise<PGlite> {
  if (!existsSync(directory)) {
    // Made aside, so that a crash on the first run cannot leave half a database.
    const draft = `${directory}.new`;
    await rm(draft, { recursive: true, force: true });
    await mkdir(draft, { mode: 0o700 });
    await unpackBlankDatabase(draft);
    await rename(draft, directory);
  }
  // Loaded late: a process that never becomes the owner does not pay for it.
  const [{ PGlite }, { pg_trgm }, { unaccent }] = await Promise.all([
    import("@electric-sql/pglite"),
    import("@electric-sql/pglite/contrib/pg_trgm"),
    import("@electric-sql/pglite/contrib/unaccent"),
  ]);
  const engine = await PGlite.create(directory, {
    extensions: { pg_trgm, unaccent },
    // The default of 128 MB is all taken at once, and the system caches the files as well.
    startParams: [...PGlite.defaultStartParams, "-c", "shared_buffers=32MB"],
  });
  await engine.exec("set time zone 'UTC'");
  return engine;
}

const blankFile = () => packageFile("dist", "blank-database.tar.gz");

/** The build ships what `initdb` makes, because in PGlite that takes seconds and over 800 MB. */
export async function writeBlankDatabase(): Promise<void> {
  const { PGlite } = await import("@electric-sql/pglite");
  const engine = await PGlite.create();
  const archive = await engine.dumpDataDir("gzip");
  await engine.close();
  // Renamed into place, because test workers may get here at the same time.
  const draft = `${blankFile()}.${process.pid}`;
  await mkdir(path.dirname(draft), { recursive: true });
  await writeFile(draft, Buffer.from(await archive.arrayBuffer()));
  await rename(draft, blankFile());
}

/** PGlite's own `loadDataDir` would hold all of it in memory, and take 180 MB more. */
async function unpackBlankDatabase(directory: string): Promise<void> {
  // A checkout that has not been built makes it on first use.
  if (!existsSync(blankFile())) await writeBlankDatabase();
  const entries = tar.extract();
  async function saveEntries() {
    for await (const entry of entries) {
      const target = path.join(directory, entry.header.name);
      if (entry.header.type === "directory") await mkdir(target, { recursive: true, mode: 0o700 });
      else await pipeline(entry, createWriteStream(target, { mode: 0o600 }));
    }
  }
  await Promise.all([pipeline(createReadStream(blankFile()), createGunzip(), entries), saveEntries()]);
}
