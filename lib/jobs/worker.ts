import { parseCronItems, run } from "graphile-worker";
import type pg from "pg";
import type { AppContext } from "@/lib/context/app-context";
import { withoutQueryValues } from "@/lib/platform/log";
import { queueOptions } from "@/lib/platform/queue-options";
import type { Task } from "./task";

/** Runs queued jobs and sweeps until `stop`, which waits for those in hand. */
export async function startWorker(context: AppContext, pool: pg.Pool, tasks: Task[]) {
  const handlerOf = (task: Task) => async (payload: unknown) => {
    // The queue logs and stores the message of whatever is thrown.
    await task.run(context, payload).catch((error) => Promise.reject(withoutQueryValues(error)));
  };
  const runner = await run({
    ...queueOptions(pool, context.log),
    concurrency: 4,
    pollInterval: 1000,
    noHandleSignals: true,
    // Only in batches does stopping also wait until each job's outcome is stored.
    preset: { worker: { completeJobBatchDelay: 0, failJobBatchDelay: 0 } },
    taskList: Object.fromEntries(tasks.map((task) => [task.name, handlerOf(task)])),
    parsedCronItems: parseCronItems(
      tasks.flatMap(({ name, schedule }) =>
        // The key keeps one waiting run of each sweep, however long the worker was behind.
        schedule ? { task: name, match: schedule, options: { jobKey: name, backfillPeriod: 0 } } : [],
      ),
    ),
  });
  return { stop: () => runner.stop() };
}
