import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { cp, mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import path from "node:path";
import pg from "pg";
import { connect } from "@/lib/platform/database";
import { createLogger } from "@/lib/platform/log";
import { migrate } from "@/lib/platform/migrate";
import { openDatabase } from "@/lib/platform/open-database";
import { packageFile } from "@/lib/platform/package-files";
import { sourceHash } from "@/scripts/source-hash";
import { temporaryFolder } from "./processes";

const log = createLogger("silent");
/** Room for the job worker's lanes beside the queries of a race. */
const poolSize = 15;
const serverUrl = process.env.TEST_DATABASE_URL;

/** For `describe.each`, where a test must hold on both databases. The first is the default. */
export const engines = serverUrl ? ["postgres", "embedded"] : ["embedded"];

/** Each engine is migrated once for each version of the schema, and copied for each suite. */
const schemaVersion = sourceHash([
  packageFile("migrations"),
  packageFile("node_modules/@electric-sql/pglite/package.json"),
  packageFile("node_modules/graphile-worker/package.json"),
]).slice(0, 16);

/** A new, migrated database. On PostgreSQL it has a `url`; embedded, a `dataDir`. */
export async function createTestDatabase(engine = engines[0]) {
  if (engine === "postgres") {
    const { url, drop } = await createServerDatabase(await serverTemplate());
    const { db, pool } = connect({ connectionString: url, max: poolSize }, log);
    return { db, pool, url, close: () => pool.end().then(drop) };
  }
  const dataDir = await createDataDir();
  const { db, pool, close } = await openDatabase({ dataDir }, log, poolSize);
  return { db, pool, dataDir, close: () => close().then(() => rm(dataDir, { recursive: true })) };
}

/** Opens a database and brings it up to this release, as a server does. */
export async function openMigrated(place, logger = log) {
  const database = await openDatabase(place, logger, poolSize);
  await migrate(database.pool, logger).catch((error) => database.close().then(() => Promise.reject(error)));
  return database;
}

/** A new data directory that already holds a migrated embedded database. */
export async function createDataDir() {
  const dataDir = await temporaryFolder();
  await cp(await embeddedTemplate(), path.join(dataDir, "database"), { recursive: true });
  return dataDir;
}

/** A new database on the PostgreSQL server. By default it is empty. */
export async function createServerDatabase(template = "template0") {
  const name = `oprit_test_${randomUUID().replaceAll("-", "")}`;
  await administer((client) => client.query(`create database ${name} template ${template}`));
  const drop = () => administer((client) => client.query(`drop database ${name} with (force)`));
  return { name, url: urlOf(name), drop };
}

function urlOf(name) {
  return Object.assign(new URL(serverUrl), { pathname: name }).href;
}

async function administer(work) {
  const client = new pg.Client(serverUrl);
  await client.connect();
  return work(client).finally(() => client.end());
}

function serverTemplate() {
  const template = `oprit_template_${schemaVersion}`;
  return administer(async (client) => {
    await client.query("select pg_advisory_lock(hashtext($1))", [template]);
    const { rowCount } = await client.query("select from pg_database where datname = $1", [template]);
    if (rowCount > 0) return template;
    const draft = await createServerDatabase();
    const { pool } = connect({ connectionString: draft.url }, log);
    await migrate(pool, log).finally(() => pool.end());
    await client.query(`alter database ${draft.name} rename to ${template}`);
    return template;
  });
}

async function embeddedTemplate() {
  const cache = packageFile("node_modules/.cache/oprit");
  const template = path.join(cache, schemaVersion);
  if (existsSync(template)) return template;
  await mkdir(cache, { recursive: true });
  const dataDir = await mkdtemp(path.join(cache, "draft-"));
  await (await openMigrated({ dataDir }, log)).close();
  await rename(path.join(dataDir, "database"), template).catch((error) => {
    // Another test worker may have got there first.
    if (!existsSync(template)) throw error;
  });
  await rm(dataDir, { recursive: true });
  return template;
}
