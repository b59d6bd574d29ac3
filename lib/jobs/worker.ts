import { parseCronItems, run } from "graphile-worker";
import type pg from "pg";
import type { AppContext } from "@/lib/context/app-context";
import { queueOptions } from "@/lib/platform/queue-options";
import type { Task } from "./task";

/** Runs queued jobs and sweeps until `stop`, which waits for those in hand. */
export async function startWorker(context: AppContext, pool: pg.Pool, tasks: Task[]) {
  const runner = await run({
    ...queueOptions(pool, context.log),
    concurrency: 4,
    pollInterval: 1000,
    noHandleSignals: true,
    taskList: Object.fromEntries(
      tasks.map((task) => [task.name, async (payload: unknown) => void (await task.run(context, payload))]),
    ),
    parsedCronItems: parseCronItems(
      tasks.flatMap(({ name, schedule }) =>
        // The key keeps one waiting run of each sweep, however long the worker was behind.
        schedule ? { task: name, match: schedule, options: { jobKey: name, backfillPeriod: 0 } } : [],
      ),
    ),
  });
  return { stop: () => runner.stop() };
}
