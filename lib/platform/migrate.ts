import { sql } from "drizzle-orm";
import { type MigrationMeta, readMigrationFiles } from "drizzle-orm/migrator";
import { drizzle } from "drizzle-orm/node-postgres";
import { runMigrations } from "graphile-worker";
import type pg from "pg";
import type { Database } from "./database";
import type { Logger } from "./log";
import { OperatorError } from "./operator-error";
import { packageFile } from "./package-files";
import { queueOptions } from "./queue-options";

/** Any number, the same in every instance. */
const migrationLock = 6_770_748;

/**
 * Brings the job queue's schema and our own up to date. Drizzle's own migrator takes no lock and
 * accepts a database from a newer release, so only its file reader is used.
 */
export async function migrate(pool: pg.Pool, log: Logger): Promise<void> {
  await migrateQueue(pool, log);
  await drizzle(pool).transaction((tx) => applyMigrations(tx));
}

export function migrateQueue(pool: pg.Pool, log: Logger): Promise<void> {
  return runMigrations(queueOptions(pool, log));
}

/** Unlike a session's lock, this one ends with the transaction, so the embedded database can share it. */
export async function lockSchema(tx: Database): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(${migrationLock})`);
}

/** Applies what is missing of this release's migrations, or of `only` those. */
export async function applyMigrations(tx: Database, only?: number[]): Promise<void> {
  await lockSchema(tx);
  await tx.execute(sql`create table if not exists schema_migrations (id bigint primary key)`);
  const missing = await pendingMigrations(tx);
  for (const migration of missing.filter(({ folderMillis }) => only?.includes(folderMillis) ?? true)) {
    for (const statement of migration.sql) await tx.execute(sql.raw(statement));
    await tx.execute(sql`insert into schema_migrations values (${migration.folderMillis})`);
  }
}

/** Refuses a database that a newer release has used. */
export async function pendingMigrations(db: Database): Promise<MigrationMeta[]> {
  const { missing, isNewer } = compareMigrations(await appliedMigrations(db));
  if (isNewer)
    throw new OperatorError(
      "A newer release of Oprit has used this database. Install that release or a later one.",
    );
  return missing;
}

/** None, in a database that Oprit has never used. */
export async function appliedMigrations(db: Database): Promise<number[]> {
  const table = await db.execute(sql`select where to_regclass('schema_migrations') is not null`);
  if (table.rows.length === 0) return [];
  const { rows } = await db.execute<{ id: string }>(sql`select id from schema_migrations order by id`);
  return rows.map(({ id }) => Number(id));
}

export function compareMigrations(applied: number[]) {
  const ours = readMigrationFiles({ migrationsFolder: packageFile("migrations") });
  return {
    missing: ours.filter(({ folderMillis }) => !applied.includes(folderMillis)),
    isNewer: applied.some((id) => !ours.some(({ folderMillis }) => folderMillis === id)),
  };
}
