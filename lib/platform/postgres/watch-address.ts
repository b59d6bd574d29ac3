import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { sql } from "drizzle-orm";
import type { Database } from "../database";
import type { Sight } from "./roster";
import { type Server, ServerClient } from "./server-client";

/** How a running instance shows in `pg_stat_activity`. */
const instanceName = "oprit-server";

const pauseMs = 500;
/** At a pooler a question waits in line with everyone's queries. */
const patienceMs = { direct: 2000, pooled: 10_000 };
/** An open connection stays with its server when the address moves, so a new one is tried this often. */
const redialMs = 3000;

interface Watching {
  /** Whether `countInstances` is to count this process. */
  isCounted: boolean;
  onSight(sight: Sight): void;
  /** Whether to leave the present server for one that now stands at the address. */
  mayMoveTo(server: Server): boolean;
}

/**
 * Keeps asking what stands at `url`, on a connection of its own, so that a busy pool or a slow query never looks
 * like an outage.
 */
export function watchAddress(url: string, { isCounted, onSight, mayMoveTo }: Watching) {
  const stopping = new AbortController();
  const { signal } = stopping;
  let client: ServerClient | undefined;
  let isPooled = false;
  let dialledAt = 0;

  async function dial(): Promise<ServerClient> {
    dialledAt = performance.now();
    return openProbe(url, isPooled, signal);
  }

  async function keep(dialled: ServerClient): Promise<ServerClient> {
    client?.cutOff(new Error("The address has moved"));
    client = dialled;
    isPooled = dialled.server?.isPooled === true;
    if (isCounted && !isPooled)
      await inTime(dialled, isPooled, dialled.query(`set application_name = '${instanceName}'`));
    return dialled;
  }

  async function ask(): Promise<Sight> {
    try {
      const asked = client ?? (await keep(await dial()));
      return await inTime(asked, isPooled, asked.look());
    } catch (error) {
      client?.cutOff(error as Error);
      client = undefined;
      return error as Error;
    }
  }

  /** A failure here proves nothing: the server may only be out of connections. */
  async function followAddress(present: Server): Promise<void> {
    const dialled = await dial();
    const { server = present } = dialled;
    const isOther = server.startedAt !== present.startedAt || server.isReadOnly !== present.isReadOnly;
    await (isOther && mayMoveTo(server) ? keep(dialled) : inTime(dialled, false, dialled.end()));
  }

  /** A connection that drops cuts the pause short. */
  async function rest(): Promise<unknown> {
    if (!client) return pause(pauseMs, undefined, { signal });
    // A pooler's session bears our name only while it is ours, so the pause is spent in it.
    const showing = `select set_config('application_name', '${instanceName}', true), pg_sleep(${pauseMs / 1000})`;
    if (isCounted && isPooled) return inTime(client, isPooled, client.query(showing));
    return once(client, "error", { signal: AbortSignal.timeout(pauseMs) });
  }

  async function keepAsking(): Promise<void> {
    while (!signal.aborted) {
      // A lost connection or a stall of our own proves nothing. A new connection failing as well does.
      const first = await ask();
      const sight = first instanceof Error ? await ask() : first;
      if (signal.aborted) return;
      onSight(sight);
      if (!(sight instanceof Error) && performance.now() - dialledAt > redialMs)
        await followAddress(sight).catch(() => {});
      if (!signal.aborted) await rest().catch(() => {});
    }
  }

  const asking = keepAsking();
  return {
    async stop(): Promise<void> {
      stopping.abort();
      await asking;
    },
  };
}

export async function lookOnce(url: string): Promise<Sight> {
  try {
    const client = await openProbe(url, false);
    await inTime(client, false, client.end());
    return client.server as Server;
  } catch (error) {
    return error as Error;
  }
}

async function openProbe(url: string, isPooled: boolean, signal?: AbortSignal): Promise<ServerClient> {
  signal?.throwIfAborted();
  const client = new ServerClient({ connectionString: url });
  const hangUp = () => client.cutOff(new Error("The watch has ended"));
  signal?.addEventListener("abort", hangUp);
  client.once("end", () => signal?.removeEventListener("abort", hangUp));
  try {
    await inTime(client, false, client.connect());
    await inTime(client, isPooled, client.look());
    return client;
  } catch (error) {
    client.cutOff(error as Error);
    throw error;
  }
}

function inTime<Answer>(client: ServerClient, isPooled: boolean, answer: Promise<Answer>): Promise<Answer> {
  const timer = setTimeout(
    () => client.cutOff(new Error("No answer before the timeout")),
    patienceMs[isPooled ? "pooled" : "direct"],
  );
  return answer.finally(() => clearTimeout(timer));
}

/** How many servers are running on this PostgreSQL database. Behind a pooler one shows with short gaps. */
export async function countInstances(db: Database): Promise<number> {
  let most = 0;
  for (let look = 0; look < 4; look++) {
    if (look > 0) await pause(40);
    const { rows } = await db.execute(
      sql`select from pg_stat_activity where datname = current_database() and application_name = ${instanceName}`,
    );
    most = Math.max(most, rows.length);
  }
  return most;
}
