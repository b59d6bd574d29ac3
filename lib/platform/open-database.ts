import pg from "pg";
import { type Connection, connect } from "./database";
import { embeddedDatabase } from "./embedded/embedded-database";
import type { Logger } from "./log";
import { migrate } from "./migrate";
import { OperatorError } from "./operator-error";
import type { Settings } from "./settings";

export interface OpenDatabase extends Connection {
  close(): Promise<void>;
}

/** The pool has one limit for queueing and for connecting. A server that does not answer needs a shorter one. */
class ImpatientClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super({ ...config, connectionTimeoutMillis: 5000 });
  }
}

/** The migrated database: the server in `DATABASE_URL`, else the embedded one in the data directory. */
export async function openDatabase(
  { DATABASE_URL, dataDir }: Pick<Settings, "DATABASE_URL" | "dataDir">,
  log: Logger,
): Promise<OpenDatabase> {
  const embedded = DATABASE_URL ? undefined : embeddedDatabase(dataDir, log);
  const { db, pool } = connect(
    embedded?.poolConfig ?? {
      connectionString: DATABASE_URL,
      Client: ImpatientClient,
      // In a rush, a request waits its turn for a connection rather than fail with its work half done.
      connectionTimeoutMillis: 60_000,
      keepAlive: true,
    },
    log,
  );
  async function close() {
    await pool.end();
    await embedded?.close();
  }
  try {
    await pool.query("select").catch((error: NodeJS.ErrnoException) => {
      const place = embedded ? `the embedded database in ${dataDir}` : "the database in DATABASE_URL";
      throw new OperatorError(`Cannot open ${place}: ${error.message || error.code}`);
    });
    await migrate(pool, log);
    return { db, pool, close };
  } catch (error) {
    await close();
    throw error;
  }
}
