import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { releaseAbandonedJobs } from "@/lib/platform/queue";

/** Starts a second process on the world's PostgreSQL, which waits for its turn. */
export function startWorker() {
  const child = fork(new URL("killed-worker.ts", import.meta.url), { execArgv: ["--import", "tsx"] });
  const exited = once(child, "exit");
  const kill = () => child.kill("SIGKILL") && exited;
  return { child, exited, kill, ready: Promise.race([once(child, "message"), exited]) };
}

/**
 * Lets a worker run the `sweeps` and their jobs, and kills it with SIGKILL: as Stripe takes a request on `route`,
 * which is then carried out for nobody, or `afterMs` later. Says whether it was killed. If not, it can serve again.
 */
export async function killAtWork({ context }, { child, exited, kill, ready }, { sweeps, route, afterMs }) {
  await ready;
  if (child.exitCode !== null) throw new Error("The worker did not start.");
  let isAtWork = true;
  const killIfAtWork = () => isAtWork && kill();
  context.sandbox.beforeNext(route, async () => {
    if (afterMs) pause(afterMs).then(killIfAtWork);
    else await killIfAtWork();
  });
  const url = context.pool.options.connectionString;
  child.send({ url, settings: context.settings, now: context.clock.now(), sweeps });
  await Promise.race([once(child, "message"), exited]);
  isAtWork = false;
  if (child.exitCode !== null) throw new Error("The worker failed.");
  if (!child.killed) return false;
  await exited;
  // The queue keeps real time. This spares the wait for the dead worker's locks to age.
  await releaseAbandonedJobs({ db: context.db, clock: { now: () => new Date(Date.now() + 11 * 60_000) } });
  return true;
}
