import { type Connection, connect, type OpenDatabase } from "./database";
import { embeddedDatabase } from "./embedded/embedded-database";
import type { Logger } from "./log";
import { migrate } from "./migrate";
import { OperatorError } from "./operator-error";
import { serverDatabase } from "./server-database";
import type { Settings } from "./settings";

export type DatabasePlace = Pick<Settings, "DATABASE_URL" | "dataDir">;

/** The server in `DATABASE_URL`, else the embedded database in the data directory, once `prepare` has accepted it. */
export async function openDatabase(
  place: DatabasePlace,
  log: Logger,
  prepare: (database: Connection) => Promise<void> = ({ pool }) => migrate(pool, log),
): Promise<OpenDatabase> {
  const database = await reachDatabase(place, log);
  try {
    await prepare(database);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}

/** The database as it is, whichever release last used it. */
export async function reachDatabase(place: DatabasePlace, log: Logger): Promise<OpenDatabase> {
  const { DATABASE_URL, dataDir } = place;
  const database = DATABASE_URL ? serverDatabase(DATABASE_URL, log) : inDataDirectory(dataDir, log);
  await database.pool.query("select").catch(async (error: NodeJS.ErrnoException) => {
    await database.close();
    throw new OperatorError(`Cannot open ${describePlace(place)}: ${error.message || error.code}`);
  });
  return database;
}

export function describePlace({ DATABASE_URL, dataDir }: DatabasePlace): string {
  return DATABASE_URL ? "the database in DATABASE_URL" : `the embedded database in ${dataDir}`;
}

function inDataDirectory(dataDir: string, log: Logger): OpenDatabase {
  const embedded = embeddedDatabase(dataDir, log);
  const { db, pool } = connect(embedded.poolConfig, log);
  // It is never away: whoever finds it stopped runs it.
  return { db, pool, watch: () => () => false, close: () => pool.end().then(embedded.close) };
}
