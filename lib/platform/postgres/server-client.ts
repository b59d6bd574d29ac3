import pg from "pg";

/** What a connection has reached. */
export interface Server {
  /** Tells one running server from another. */
  startedAt: string;
  isStandby: boolean;
  /** Also a managed primary whose disk is full. */
  isReadOnly: boolean;
  /** Through a pooler such as PgBouncer, which may give each transaction another session. */
  isPooled: boolean;
  /** A standby shares its `system` with its primary, and takes a higher `timeline` when it is promoted. */
  history?: { system: string; timeline: number };
}

const stateQuery = `select extract(epoch from pg_postmaster_start_time())::text as "startedAt",
  pg_is_in_recovery() as "isStandby", current_setting('transaction_read_only')::boolean as "isReadOnly",
  pg_backend_pid() as pid`;

const historyQuery = `select system_identifier::text as system,
  ('x' || left(pg_walfile_name(pg_current_wal_lsn()), 8))::bit(32)::integer as timeline from pg_control_system()`;

/** A connection that knows its server, and leaves nothing behind in a session that is not its own. */
export class ServerClient extends pg.Client {
  /** As the server gave it at login. A pooler makes one up. */
  declare readonly processID: number;
  server?: Server;

  constructor(config?: pg.ClientConfig) {
    super(config);
    // Without a listener, a connection that the server drops would end the process.
    this.on("error", () => {});
  }

  async look(): Promise<Server> {
    const { pid, ...state } = (await this.query(stateQuery)).rows[0];
    const isKnown = this.server?.startedAt === state.startedAt && !this.server?.isStandby;
    let history = isKnown ? this.server?.history : undefined;
    if (!isKnown && !state.isStandby) history = await this.#readHistory();
    const server: Server = { ...state, isPooled: pid !== this.processID, history };
    if (server.isPooled && !this.server?.isPooled) this.#keepNoSession();
    this.server = server;
    return server;
  }

  /** Fails whatever is under way, without waiting for the server. */
  cutOff(reason: Error): void {
    this.connection.stream.destroy(reason);
  }

  /** Some managed databases do not tell. */
  #readHistory(): Promise<Server["history"]> {
    return this.query(historyQuery).then(
      ({ rows }) => rows[0],
      (error) => (error instanceof pg.DatabaseError ? undefined : Promise.reject(error)),
    );
  }

  /**
   * A statement's name would be unknown or taken in the next session, and notifications would reach a stranger.
   * This also covers the queries of libraries, and costs a direct connection nothing.
   */
  #keepNoSession(): void {
    const query = this.query.bind(this) as (...request: unknown[]) => never;
    this.query = (statement: unknown, ...rest: unknown[]) => query(withoutSession(statement), ...rest);
  }
}

function withoutSession(statement: unknown): unknown {
  if (typeof statement === "string") return /^(un)?listen /i.test(statement) ? "" : statement;
  return (statement as pg.QueryConfig).name ? { ...(statement as object), name: undefined } : statement;
}

export const isPooled = (client: unknown) =>
  client instanceof ServerClient && client.server?.isPooled === true;
