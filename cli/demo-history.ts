import { rm } from "node:fs/promises";
import path from "node:path";
import { takeOwnJobs, writeHistory } from "@/demo/sample-history";
import { type Sandbox, startSandbox } from "@/demo/sandbox/start-sandbox";
import type { AppContext } from "@/lib/app-context";
import { tasks } from "@/lib/jobs/tasks";
import { bookTransactions } from "@/lib/payments/balance/book-transactions";
import { createStripeGateway } from "@/lib/stripe/gateway";
import { withCleanup } from "./cleanup";

/**
 * Plays the sample history through the real use cases while the demo already serves. The past has a
 * clock and a sandbox of its own, whose objects the demo's sandbox adopts. Its mail goes nowhere.
 */
export function playHistory(
  context: AppContext,
  present: Sandbox["control"],
  signal?: AbortSignal,
): Promise<void> {
  return withCleanup(async (defer) => {
    let now = context.clock.now();
    const steps = await writeHistory(context.db, now);
    const clock = { now: () => now };
    const moveClock = (to: Date) => {
      now = to;
    };
    const dataDir = path.join(context.settings.dataDir, "history");
    defer(() => rm(dataDir, { recursive: true, force: true }));
    const past = await startSandbox({ port: 0, dataDir, clock });
    defer(past.close);
    const settings = { ...context.settings, ...past.settings };
    const services = { ...context, clock, settings, mailer: { async send() {} }, bank: past.control };
    const stripe = createStripeGateway(services);

    for (const { at, play } of steps) {
      if (signal?.aborted) return;
      moveClock(at);
      // One transaction a step, so that no sweep sees a hold from the past before it is paid.
      await context.db.transaction(async (db) => {
        const stage = { ...services, stripe, db, moveClock };
        const runJobs = () => runOwnJobs(stage);
        await play({ ...stage, runJobs });
        await runJobs();
        // The sweep would put every fee in the present month.
        await bookTransactions(stage, (await stripe.listBalanceTransactions({ since: at })).transactions);
        present.adopt(past.control.handOver());
      });
      past.control.recover();
    }
  });
}

async function runOwnJobs(context: AppContext): Promise<void> {
  const jobs = await takeOwnJobs(context.db);
  for (const { name, payload } of jobs) await tasks.find((task) => task.name === name)?.run(context, payload);
  if (jobs.length > 0) await runOwnJobs(context);
}
