import { EventEmitter } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { parseCronItems, run, type WorkerEvents } from "graphile-worker";
import type pg from "pg";
import type { AppContext } from "@/lib/app-context";
import { withoutQueryValues } from "@/lib/platform/log";
import { isPooled } from "@/lib/platform/postgres/server-client";
import type { Job } from "@/lib/platform/queue";
import { releaseJobsOf } from "@/lib/platform/queue";
import { queueOptions } from "@/lib/platform/queue-options";
import { type Lookout, startLookout } from "./lookout";

interface Task<Context = AppContext> {
  name: string;
  /** A cron pattern in UTC, for a sweep. */
  schedule?: string;
  run: (context: Context, payload: unknown) => Promise<unknown>;
}

type OutsideService = "mailer" | "payments" | "meili" | "photos" | "peppol";

/** Tasks with workers of their own. Its type lets them reach one outside service at most. */
export interface Lane<Service extends OutsideService = OutsideService> {
  workers: number;
  tasks: Task<Omit<AppContext, Exclude<OutsideService, Service>>>[];
}

/** Runs a use case for each queued job. It may run more than once for one job. */
export function onJob<Context, Payload>(
  job: Job<Payload>,
  useCase: (context: Context, payload: Payload) => Promise<unknown>,
): Task<Context> {
  return { name: job.name, run: (context, payload) => useCase(context, job.payload.parse(payload)) };
}

export function onSchedule<Context>(
  name: string,
  schedule: string,
  useCase: (context: Context) => Promise<unknown>,
): Task<Context> {
  return { name, schedule, run: (context) => useCase(context) };
}

/** Runs queued jobs and sweeps until `stop`, which waits for those in hand. */
export async function startWorker(context: AppContext, pool: pg.Pool, lanes: Lane[]) {
  const lookout = startLookout(context.db);
  const running = await Promise.all(lanes.map((lane) => startLane(context, pool, lane, lookout)));
  return { stop: () => Promise.all([lookout, ...running].map((each) => each.stop())) };
}

/**
 * The queue's runner gives up when it cannot store a job's outcome, so another takes its place, and
 * its jobs, once the database is back.
 */
async function startLane(context: AppContext, pool: pg.Pool, lane: Lane, lookout: Lookout) {
  let runner = await startRunner(context, pool, lane, lookout);
  let isStopping = false;

  async function keepRunning(): Promise<void> {
    while (!isStopping) {
      await runner.ended;
      if (!isStopping) await replaceRunner().catch(() => pause(1000));
    }
  }
  async function replaceRunner(): Promise<void> {
    await releaseJobsOf(context.db, [...runner.lockHolders]);
    runner = await startRunner(context, pool, lane, lookout);
    context.log.warn("Jobs are running again");
  }

  const running = keepRunning();
  return {
    async stop() {
      isStopping = true;
      await runner.stop();
      await running;
      // One may have been starting just then.
      await runner.stop();
    },
  };
}

async function startRunner(context: AppContext, pool: pg.Pool, { workers, tasks }: Lane, lookout: Lookout) {
  const handlerOf = (task: Task) => async (payload: unknown) => {
    // The queue logs and stores the message of whatever is thrown.
    await task.run(context, payload).catch((error) => Promise.reject(withoutQueryValues(error)));
  };
  const events: WorkerEvents = new EventEmitter();
  events.on("pool:listen:success", ({ client, workerPool }) => {
    if (isPooled(client)) lookout.wake(tasks, (count) => workerPool.nudge(count));
  });
  const runner = await run({
    events,
    ...queueOptions(pool, context.log),
    concurrency: workers,
    noHandleSignals: true,
    // Only in batches does stopping also wait until each job's outcome is stored.
    preset: { worker: { completeJobBatchDelay: 0, failJobBatchDelay: 0 } },
    taskList: Object.fromEntries(tasks.map((task) => [task.name, handlerOf(task)])),
    parsedCronItems: parseCronItems(
      tasks.flatMap(({ name, schedule }) =>
        // The key keeps one waiting run of each sweep, however long the worker was behind. It goes
        // first, so that no backlog of payouts keeps a lapsed hold's space.
        schedule
          ? { task: name, match: schedule, options: { jobKey: name, priority: -1, backfillPeriod: 0 } }
          : [],
      ),
    ),
  });
  const lockHolders = new Set<string>();
  runner.events.on("pool:fatalError", ({ workerPool }) => lockHolders.add(workerPool.id));
  const ended = runner.promise.catch(() => {});
  // It refuses to stop twice.
  return { lockHolders, ended, stop: () => runner.stop().catch(() => ended) };
}
