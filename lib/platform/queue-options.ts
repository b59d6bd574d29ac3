import { Logger as QueueLogger, type SharedOptions } from "graphile-worker";
import type pg from "pg";
import type { Logger } from "./log";

/** How graphile-worker uses our pool and our log. */
export function queueOptions(pool: pg.Pool, log: Logger): SharedOptions {
  const levels = { error: "error", warning: "warn", info: "debug", debug: "trace" } as const;
  return {
    pgPool: pool,
    logger: new QueueLogger(({ taskIdentifier, jobId }) => (level, message) => {
      log[levels[level]]({ task: taskIdentifier, jobId }, message);
    }),
  };
}
