import { existsSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import type { PGlite, PGliteOptions } from "@electric-sql/pglite";
import { packageFile } from "../package-files";

const blankFile = () => packageFile("dist", "blank-database.tar.gz");

/** Opens PGlite on a directory. Only the directory's owner may call this. */
export async function openEngine(directory: string): Promise<PGlite> {
  if (!existsSync(directory)) {
    // Made aside, so that a crash on the first run cannot leave half a database.
    const draft = `${directory}.new`;
    await rm(draft, { recursive: true, force: true });
    await mkdir(draft, { mode: 0o700 });
    await (await load({ dataDir: draft, loadDataDir: await readBlankDatabase() })).close();
    await rename(draft, directory);
  }
  return load({ dataDir: directory });
}

/** A checkout that has not been built makes it on first use. */
async function readBlankDatabase(): Promise<Blob> {
  if (!existsSync(blankFile())) await writeBlankDatabase();
  return new Blob([await readFile(blankFile())], { type: "application/gzip" });
}

/** The build ships what `initdb` makes, because in PGlite that takes seconds and over 800 MB. */
export async function writeBlankDatabase(): Promise<void> {
  const engine = await load({});
  const archive = await engine.dumpDataDir("gzip");
  await engine.close();
  // Renamed into place, because test workers may get here at the same time.
  const draft = `${blankFile()}.${process.pid}`;
  await mkdir(path.dirname(draft), { recursive: true });
  await writeFile(draft, Buffer.from(await archive.arrayBuffer()));
  await rename(draft, blankFile());
}

async function load(options: PGliteOptions): Promise<PGlite> {
  // Loaded late: a process that never becomes the owner does not pay for it.
  const [{ PGlite }, { pg_trgm }, { unaccent }] = await Promise.all([
    import("@electric-sql/pglite"),
    import("@electric-sql/pglite/contrib/pg_trgm"),
    import("@electric-sql/pglite/contrib/unaccent"),
  ]);
  const engine = await PGlite.create({ ...options, extensions: { pg_trgm, unaccent } });
  await engine.exec("set time zone 'UTC'");
  return engine;
}
