import { type Connection, connect } from "./database";
import type { Logger } from "./log";
import { migrate } from "./migrate";
import { OperatorError } from "./operator-error";
import type { Settings } from "./settings";

export interface OpenDatabase extends Connection {
  close(): Promise<void>;
}

/** The migrated database: the server in `DATABASE_URL`, else the embedded one in the data directory. */
export async function openDatabase(
  { DATABASE_URL }: Pick<Settings, "DATABASE_URL" | "dataDir">,
  log: Logger,
): Promise<OpenDatabase> {
  if (!DATABASE_URL) throw new OperatorError("Set DATABASE_URL.");
  const connection = connect({ connectionString: DATABASE_URL }, log);
  await migrate(connection.pool, log);
  return { ...connection, close: () => connection.pool.end() };
}
