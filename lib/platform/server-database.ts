import pg from "pg";
import { connect, type OpenDatabase } from "./database";
import type { Logger } from "./log";
import { splitByHost } from "./postgres/hosts";
import { type Choice, createRoster, type Role } from "./postgres/roster";
import { ServerClient } from "./postgres/server-client";
import { lookOnce, watchAddress } from "./postgres/watch-address";

export { countInstances } from "./postgres/watch-address";

/** To PostgreSQL these modes mean encryption. `pg` would also verify, and so refuse a host's own authority. */
const withPostgresSslModes = (url: string) =>
  url.replace(/[?&]sslmode=(require|prefer)\b/, "$&&uselibpqcompat=true");

const away = () => new Error("The database is away");

/**
 * A pool on whichever host of `address` has the `role`. While it is watched, it follows a promotion, and without a
 * server every query fails at once, also those under way.
 */
export function serverDatabase(
  address: string,
  log: Logger,
  poolSize?: number,
  role: Role = "primary",
): OpenDatabase {
  const urls = splitByHost(withPostgresSslModes(address));
  const [firstUrl = address] = urls;
  const roster = createRoster(urls, role);
  /** The pool's connections, each with its address. */
  const clients = new Map<ServerClient, string>();
  let watchers: ReturnType<typeof watchAddress>[] | undefined;
  let watched: Choice | Error | undefined;
  let lookingAround: Promise<unknown> | undefined;

  async function findUrl(): Promise<string> {
    if (watched instanceof Error) throw away();
    if (watched || urls.length === 1) return watched?.url ?? firstUrl;
    lookingAround ??= Promise.all(urls.map(async (url) => roster.note(url, await lookOnce(url))));
    await lookingAround;
    const choice = roster.choose() ?? away();
    if (choice instanceof Error) throw choice;
    return choice.url;
  }

  // Drizzle takes any class with "Pool" in its name for a pool.
  class RosterClient extends ServerClient {
    /** The pool has one limit for queueing and for connecting. A server that does not answer needs a shorter one. */
    constructor(config?: pg.ClientConfig) {
      super({ ...config, connectionTimeoutMillis: 5000 });
    }

    /** Only the pool calls it, and with a callback. */
    override connect(done?: unknown): never {
      const callback = done as (error?: Error) => void;
      return this.#open().then(
        () => callback(),
        (error) => {
          lookingAround = undefined;
          callback(error);
        },
      ) as never;
    }

    async #open(): Promise<void> {
      const url = await findUrl();
      if (url !== firstUrl) {
        const { host, port } = new pg.Client(url);
        Object.assign(this, { host, port });
      }
      clients.set(this, url);
      this.once("end", () => clients.delete(this));
      try {
        await super.connect();
        const objection = roster.judge(await this.look());
        if (objection) throw objection;
      } catch (error) {
        this.cutOff(error as Error);
        throw error;
      }
    }
  }

  function followChoice(): void {
    const [before, choice] = [watched, roster.choose()];
    if (!choice) return;
    watched = choice;
    if (choice instanceof Error) {
      if (!(before instanceof Error)) log.error({ err: choice }, "The database is away");
    } else if (before instanceof Error) log.warn("The database is back");
    else if (before && role === "primary" && before.server.startedAt !== choice.server.startedAt)
      log.warn("Another server is the primary now");
    for (const [client, url] of clients) if (isAstray(client, url, choice)) client.cutOff(away());
  }

  function isAstray({ server }: ServerClient, url: string, choice: Choice | Error): boolean {
    if (choice instanceof Error || roster.hasFailed(url)) return true;
    // A pooler moves its own connections, and any replica will do.
    if (!server || (server.isPooled && url === choice.url) || role === "replica") return false;
    if (server.startedAt === choice.server.startedAt)
      return server.isReadOnly && !server.isStandby && !choice.server.isReadOnly;
    // It may have reached the new primary before the watcher did.
    return (server.history?.timeline ?? 0) <= (choice.server.history?.timeline ?? 0);
  }

  const { db, pool } = connect(
    {
      connectionString: firstUrl,
      max: poolSize,
      Client: RosterClient,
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
      watchers ??= urls.map((url) =>
        watchAddress(url, {
          // An instance counts once, by its supervisor, however many processes serve for it.
          isCounted: role === "primary" && !process.env.OPRIT_PROCESS,
          mayMoveTo: (server) => !roster.judge(server),
          onSight(sight) {
            roster.note(url, sight);
            followChoice();
          },
        }),
      );
      return () => watched instanceof Error;
    },
    isReadOnly: () => (watched instanceof Error ? undefined : watched?.server.isReadOnly),
    async close() {
      await pool.end();
      await Promise.all(watchers?.map((watcher) => watcher.stop()) ?? []);
    },
  };
}
