import { Socket } from "node:net";
import pg from "pg";
import { connect, type OpenDatabase } from "./database";
import type { Logger } from "./log";
import { watchDatabase } from "./watch-database";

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
export function serverDatabase(address: string, log: Logger): OpenDatabase {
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
    async close() {
      await pool.end();
      await watcher?.stop();
    },
  };
}
