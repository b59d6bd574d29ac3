import { setTimeout as pause } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { isAppError } from "@/lib/core/app-error";
import type { Database } from "./database";
import type { Logger } from "./log";
import { serverDatabase } from "./server-database";

export interface Replica {
  /** Undefined when the replica is away, behind or fails: ask the primary instead. */
  ask<Answer>(question: (db: Database) => Promise<Answer>): Promise<Answer | undefined>;
  close(): Promise<void>;
}

/** How old an answer from the replica can be. */
export const longestLagMs = 5000;

/** For an answer that may be seconds old, because nothing is sold on it. */
export async function onReplicaIfAny<
  Context extends { db: Database; replica?: Replica },
  Answer extends object,
>(context: Context, read: (context: Context) => Promise<Answer>): Promise<Answer> {
  return (await context.replica?.ask((db) => read({ ...context, db }))) ?? read(context);
}

/** A read-only copy of `primary`, for answers that nothing is sold on. */
export function openReplica(url: string, primary: Database, parentLog: Logger, poolSize?: number): Replica {
  const log = parentLog.child({ database: "replica" });
  const replica = serverDatabase(url, log, poolSize, "replica");
  const isAway = replica.watch();
  let goal: { position: Position; at: number } | undefined;
  let completeAsOf = -Infinity;

  async function measureLag(): Promise<void> {
    // An older one would prove nothing, and may be of a primary that has been replaced.
    if (goal && performance.now() - goal.at > longestLagMs) goal = undefined;
    goal ??= { at: performance.now(), position: await writtenPosition(primary) };
    if (!(await hasReplayed(replica.db, goal.position))) return;
    completeAsOf = goal.at;
    goal = undefined;
  }
  async function keepMeasuring(): Promise<void> {
    while (!replica.pool.ending) {
      // A measurement that fails leaves the replica looking behind, which is the safe side.
      await measureLag().catch(() => {});
      await pause(500, undefined, { ref: false });
    }
  }
  void keepMeasuring();

  return {
    async ask(question) {
      if (isAway() || performance.now() - completeAsOf > longestLagMs) return undefined;
      try {
        return await question(replica.db);
      } catch (error) {
        if (isAppError(error)) throw error;
        log.warn({ err: error }, "The replica did not answer, so the primary takes over");
        return undefined;
      }
    },
    close: replica.close,
  };
}

/** How far the write-ahead log of one primary has come. */
type Position = { written: string; server: string };

const thisServer = sql`extract(epoch from pg_postmaster_start_time())::text`;

export async function writtenPosition(primary: Database): Promise<Position> {
  const { rows } = await primary.execute(
    sql`select pg_current_wal_flush_lsn() as written, ${thisServer} as server`,
  );
  return rows[0] as Position;
}

/** A server that is no standby is current if it is that primary, as after its promotion. A former primary never is. */
export async function hasReplayed(replica: Database, { written, server }: Position): Promise<boolean> {
  const { rows } = await replica.execute(sql`
    select case when pg_is_in_recovery() then pg_last_wal_replay_lsn() >= ${written}
      else ${thisServer} = ${server} end as replayed`);
  return rows[0]?.replayed === true;
}
