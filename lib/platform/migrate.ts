import { drizzle } from "drizzle-orm/node-postgres";
import { migrate as applyMigrations } from "drizzle-orm/node-postgres/migrator";
import { runMigrations as migrateQueue } from "graphile-worker";
import type pg from "pg";
import { packageFile } from "./package-files";

/** Brings the job queue's schema and our own up to date. */
export async function migrate(pool: pg.Pool): Promise<void> {
  await migrateQueue({ pgPool: pool, noPreparedStatements: true });
  await applyMigrations(drizzle(pool), { migrationsFolder: packageFile("migrations") });
}
