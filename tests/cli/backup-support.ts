import { rm } from "node:fs/promises";
import { onTestFinished } from "vitest";
import { readArchive, writeArchive } from "@/cli/backup/archive";
import { createLogger } from "@/lib/platform/log";
import { openDatabase } from "@/lib/platform/open-database";
import { testClock } from "../support/clock";
import { createDataDir, createServerDatabase, engines } from "../support/database";
import { temporaryFolder } from "../support/processes";

const log = createLogger("silent");

/** Somewhere to restore to, as the context that backup and restore take. */
export async function newPlace(engine = engines[0]) {
  const server = engine === "postgres" ? await createServerDatabase() : undefined;
  const dataDir = await (server ? temporaryFolder() : createDataDir());
  onTestFinished(() => Promise.all([server?.drop(), rm(dataDir, { recursive: true })]));
  return { settings: { dataDir, DATABASE_URL: server?.url }, clock: testClock(), log };
}

export async function inDatabase({ settings }, work) {
  const database = await openDatabase(settings, log);
  return work(database).finally(database.close);
}

/** Every row of every table, read in another way than a backup reads it. */
export async function everyRow({ pool }) {
  const client = await pool.connect();
  await client.query("begin; set local time zone 'UTC'");
  const tables = await client.query("select tablename from pg_tables where schemaname = 'public'");
  const found = {};
  // A restore adds a row there, to ask for a new keyword index.
  for (const { tablename } of tables.rows.filter((table) => table.tablename !== "spot_text_changes")) {
    const { rows } = await client.query(`select to_jsonb(t)::text as row from "${tablename}" t`);
    found[tablename] = rows.map(({ row }) => row).sort();
  }
  await client.query("commit");
  client.release();
  return found;
}

/** A copy of a backup in which `change` gives each entry's new content, or nothing to leave it out. */
export async function altered(file, change) {
  const copy = `${file}.altered`;
  await writeArchive(copy, async (add) => {
    for await (const { name, content } of readArchive(file)) {
      const changed = await change(name, content, add);
      if (changed) await add(name, changed);
    }
  });
  return copy;
}
