import { hash } from "node:crypto";
import { type Query, type SQL, sql } from "drizzle-orm";
import { drizzle, type NodePgQueryResultHKT, NodePgSession } from "drizzle-orm/node-postgres";
import { type PgDatabase, PgDialect } from "drizzle-orm/pg-core";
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

export interface OpenDatabase extends Connection {
  /** Starts looking out for an outage, and gives the way to ask whether there is one. */
  watch(): () => boolean;
  /** What the watcher of a server saw last, once it has looked. */
  isReadOnly?(): boolean | undefined;
  close(): Promise<void>;
}

const naming = { casing: "snake_case" } as const;
const dialect = new PgDialect(naming);

export function connect(config: pg.PoolConfig, log: Logger): Connection {
  const pool = new pg.Pool(config);
  // Without listeners, a connection that the server drops would end the process.
  pool.on("error", (error) => log.warn({ err: error }, "An idle database connection failed"));
  pool.on("connect", (client) => client.on("error", () => {}));
  const db: Database = drizzle(pool, naming);
  // Drizzle's own keeps the connection for ever when BEGIN fails, so each outage would shrink the pool.
  db.transaction = async (work, config) => {
    const client = await pool.connect();
    const session = new NodePgSession<Record<string, never>, Record<string, never>>(
      client,
      dialect,
      undefined,
    );
    return session.transaction(work, config).finally(() => client.release());
  };
  return { db, pool };
}

/** The most connections that `db` opens. A transaction is one. */
export function poolSizeOf(db: Database): number {
  return (db as { $client?: pg.Pool }).$client?.options.max ?? 1;
}

const written = new WeakMap<SQL, { query: Query; name: string }>();

/**
 * Runs a query that each connection to a server parses and plans only once. It keeps every text, so write few.
 * A constant statement, with `values` for its placeholders, is also written out only once.
 */
export async function executePrepared<Row>(
  db: Database,
  statement: SQL,
  values?: Record<string, unknown>,
): Promise<Row[]> {
  const { query, name } = written.get(statement) ?? writeOut(statement);
  const prepared = db._.session.prepareQuery(query, undefined, name, false);
  return ((await prepared.execute(values)) as { rows: Row[] }).rows;
}

function writeOut(statement: SQL) {
  const query = dialect.sqlToQuery(statement);
  const named = { query, name: hash("sha1", query.sql) };
  written.set(statement, named);
  return named;
}

/**
 * Makes transactions that name the same value take turns, on whichever instance they run. The lock ends with the
 * transaction, which makes it safe on the embedded database too.
 */
export async function takeTurn(tx: Database, name: string, value: string): Promise<void> {
  await tx.execute(sql`select pg_advisory_xact_lock(hashtext(${name}), hashtext(${value}))`);
}

/**
 * For a preview that reads several times, and must add up although others commit meanwhile. It makes nobody wait.
 * Inside a transaction, that transaction's own locks must see to this.
 */
export function atOneMoment<Context extends { db: Database }, Result>(
  context: Context,
  read: (context: Context) => Promise<Result>,
): Promise<Result> {
  return context.db.transaction((db) => read({ ...context, db }), { isolationLevel: "repeatable read" });
}

/** The constraint that made a query fail. Drizzle wraps the driver's error. */
export function violatedConstraint(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return (error as pg.DatabaseError).constraint ?? violatedConstraint(error.cause);
}
