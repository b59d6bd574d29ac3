import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { drizzle } from "drizzle-orm/node-postgres";
import { runMigrations as migrateQueue } from "graphile-worker";
import type pg from "pg";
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
  await migrateQueue(queueOptions(pool, log));
  const migrations = readMigrationFiles({ migrationsFolder: packageFile("migrations") });
  await drizzle(pool).transaction(async (tx) => {
    // Unlike a session's lock, this one ends with the transaction, so the embedded database can share it.
    await tx.execute(sql`select pg_advisory_xact_lock(${migrationLock})`);
    await tx.execute(sql`create table if not exists schema_migrations (id bigint primary key)`);
    const { rows } = await tx.execute<{ id: string }>(sql`select id from schema_migrations`);
    const applied = rows.map(({ id }) => Number(id));
    if (applied.some((id) => !migrations.some(({ folderMillis }) => folderMillis === id)))
      throw new OperatorError(
        "A newer release of Oprit has used this database. Install that release or a later one.",
      );
    for (const migration of migrations.filter(({ folderMillis }) => !applied.includes(folderMillis))) {
      for (const statement of migration.sql) await tx.execute(sql.raw(statement));
      await tx.execute(sql`insert into schema_migrations values (${migration.folderMillis})`);
    }
  });
}
