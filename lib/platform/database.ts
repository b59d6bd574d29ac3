import { drizzle, type NodePgQueryResultHKT } from "drizzle-orm/node-postgres";
import type { PgDatabase } from "drizzle-orm/pg-core";
import pg from "pg";
import type { Logger } from "./log";

/**
 * The pool or an open transaction. Inside a transaction use only its own handle: the embedded
 * database has one backend, so a query on the pool would wait for ever.
 */
export type Database = PgDatabase<NodePgQueryResultHKT>;

export interface Connection {
  db: Database;
  pool: pg.Pool;
}

export function connect(config: pg.PoolConfig, log: Logger): Connection {
  const pool = new pg.Pool(config);
  // Without listeners, a connection that the server drops would end the process.
  pool.on("error", (error) => log.warn({ err: error }, "An idle database connection failed"));
  pool.on("connect", (client) => client.on("error", () => {}));
  return { db: drizzle(pool, { casing: "snake_case" }), pool };
}

/** The constraint that made a query fail. Drizzle wraps the driver's error. */
export function violatedConstraint(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return (error as pg.DatabaseError).constraint ?? violatedConstraint(error.cause);
}
