import { Logger, runOnce } from "graphile-worker";
import { tasks } from "@/lib/jobs/tasks";

const logger = new Logger(() => () => {});

/**
 * Runs the queued jobs, and those they queue, until none is due. `retries` also runs those that wait
 * after a failure. A job that fails is thrown, or with `mayFail` returned, and stays in the queue.
 */
export async function runJobs(context, { retries = false, mayFail = false } = {}) {
  if (retries) await context.pool.query("update graphile_worker._private_jobs set run_at = now()");
  const failures = [];
  const run = (task) => (payload) =>
    task.run(context, payload).then(
      () => {},
      (error) => {
        failures.push(error);
        throw error;
      },
    );
  const taskList = Object.fromEntries(tasks.map((task) => [task.name, run(task)]));
  await runOnce({
    pgPool: context.pool,
    taskList,
    logger,
    noPreparedStatements: true,
    noHandleSignals: true,
    // Only in batches does the run wait until each job's outcome is stored.
    preset: { worker: { completeJobBatchDelay: 0, failJobBatchDelay: 0 } },
  });
  if (failures.length > 0 && !mayFail) throw failures[0];
  return failures;
}
