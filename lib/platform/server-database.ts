import { once } from "node:events";
import { Socket } from "node:net";
import { sql } from "drizzle-orm";
import pg from "pg";
import { whereReadOnly } from "./check-health";
import type { Database } from "./database";
import { connect, type OpenDatabase } from "./database";
import type { Logger } from "./log";

/** The pool has one limit for queueing and for connecting. A server that does not answer needs a shorter one. */
class ImpatientClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super({ ...config, connectionTimeoutMillis: 5000 });
  }
}

/** To PostgreSQL these modes mean encryption. `pg` would also verify, and so refuse a host's own authority. */
const withPostgresSslModes = (url: string) =>
  url.replace(/[?&]sslmode=(require|prefer)\b/, "$&&uselibpqcompat=true");

/** A pool on a PostgreSQL server. While a watched server is away, every query fails at once, also those under way. */
export function serverDatabase(address: string, log: Logger, poolSize?: number): OpenDatabase {
  const url = withPostgresSslModes(address);
  const sockets = new Set<Socket>();
  let watcher: ReturnType<typeof watchDatabase> | undefined;
  let isAway = false;
  const cutOff = (socket: Socket) => socket.destroy(new Error("The database is away"));

  function newSocket(): Socket {
    const socket = new Socket().once("close", () => sockets.delete(socket));
    sockets.add(socket);
    if (isAway) process.nextTick(cutOff, socket);
    return socket;
  }

  function onChange(failure?: Error): void {
    isAway = Boolean(failure);
    if (failure) log.error({ err: failure }, "The database is away");
    else log.warn("The database is back");
    if (isAway) sockets.forEach(cutOff);
  }

  const { db, pool } = connect(
    {
      connectionString: url,
      max: poolSize,
      Client: ImpatientClient,
      stream: newSocket,
      // In a rush, a request waits its turn for a connection rather than fail with its work half done.
      connectionTimeoutMillis: 60_000,
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
    },
    log,
  );
  return {
    db,
    pool,
    watch() {
      watcher ??= watchDatabase(url, onChange);
      return () => isAway;
    },
    isReadOnly: () => watcher?.isReadOnly(),
    async close() {
      await pool.end();
      await watcher?.stop();
    },
  };
}

/** How a running instance shows in `pg_stat_activity`. */
const watcherName = "oprit-server";
/** An instance counts once, by its supervisor, however many processes serve for it. */
const ownName = process.env.OPRIT_PROCESS ? "oprit-process" : watcherName;

const patienceMs = 2000;
const pauseMs = 500;

/**
 * Asks the server whether it is there, on a connection of its own, so that a busy pool or a slow
 * query never looks like an outage. `onChange` gets the failure, and nothing once the server is back.
 */
function watchDatabase(url: string, onChange: (failure?: Error) => void) {
  const probe = new pg.Pool({
    connectionString: url,
    application_name: ownName,
    max: 1,
    connectionTimeoutMillis: patienceMs,
    query_timeout: patienceMs,
  });
  let isReadOnly: boolean | undefined;
  const ask = () =>
    probe.query(whereReadOnly).then(
      ({ rows }) => {
        isReadOnly = rows.length > 0;
        return undefined;
      },
      (error: Error) => error,
    );
  async function keepAsking(): Promise<void> {
    let isAway = false;
    while (!probe.ending) {
      // A lost connection or a stall of our own proves nothing. A new connection failing as well does.
      const failure = (await ask()) && (await ask());
      if (!probe.ending && isAway !== Boolean(failure)) onChange(failure);
      isAway = Boolean(failure);
      // A connection that drops cuts the pause short.
      await once(probe, "error", { signal: AbortSignal.timeout(pauseMs) }).catch(() => {});
    }
  }
  probe.on("error", () => {});
  void keepAsking();
  return { stop: () => probe.end(), isReadOnly: () => isReadOnly };
}

/** How many servers are running on this PostgreSQL database. */
export async function countInstances(db: Database): Promise<number> {
  const { rows } = await db.execute(
    sql`select from pg_stat_activity where datname = current_database() and application_name = ${watcherName}`,
  );
  return rows.length;
}
