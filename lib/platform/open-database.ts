import { connect, type OpenDatabase } from "./database";
import { embeddedDatabase } from "./embedded/embedded-database";
import type { Logger } from "./log";
import { OperatorError } from "./operator-error";
import { serverDatabase } from "./server-database";
import type { Settings } from "./settings";

export type DatabasePlace = Pick<Settings, "DATABASE_URL" | "dataDir">;

/** The server in `DATABASE_URL`, else the embedded database in the data directory. It migrates nothing. */
export async function openDatabase(
  place: DatabasePlace,
  log: Logger,
  poolSize?: number,
): Promise<OpenDatabase> {
  const { DATABASE_URL, dataDir } = place;
  const database = DATABASE_URL
    ? serverDatabase(DATABASE_URL, log, poolSize)
    : inDataDirectory(dataDir, log, poolSize);
  await database.pool.query("select").catch(async (error: NodeJS.ErrnoException) => {
    await database.close();
    throw new OperatorError(`Cannot open ${describePlace(place)}: ${error.message || error.code}`);
  });
  return database;
}

export function describePlace({ DATABASE_URL, dataDir }: DatabasePlace): string {
  return DATABASE_URL ? "the database in DATABASE_URL" : `the embedded database in ${dataDir}`;
}

function inDataDirectory(dataDir: string, log: Logger, max?: number): OpenDatabase {
  const embedded = embeddedDatabase(dataDir, log);
  const { db, pool } = connect({ ...embedded.poolConfig, max }, log);
  // It is never away: whoever finds it stopped runs it.
  return { db, pool, watch: () => () => false, close: () => pool.end().then(embedded.close) };
}
