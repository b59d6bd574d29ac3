import { existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import type { PGlite } from "@electric-sql/pglite";
import { unpackBlankDatabase } from "./blank-database";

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
