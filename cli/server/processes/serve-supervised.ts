import { appContext } from "@/lib/app-context";
import { systemClock } from "@/lib/platform/clock";
import { sharePlatform } from "@/lib/platform/context";
import { createLogger } from "@/lib/platform/log";
import { countCallsWith } from "@/lib/platform/rate-limit";
import { withCleanup } from "../../cleanup";
import { sentenceFor } from "../../sentence-for";
import { createListener } from "../listen";
import { reportRegularly } from "../metrics";
import { openDatabases, serve } from "../serve";
import { connectToSupervisor } from "./calls";
import { poolSizeOf, runsJobs } from "./count-processes";
import { beatRegularly } from "./pulse";

/** One of an instance's serving processes. It takes no connection until it can answer. */
export async function serveSupervised(number: number): Promise<void> {
  const ask = connectToSupervisor();
  const { settings, address, processes } = await ask("assignment");
  const log = createLogger(settings.LOG_LEVEL ?? "info").child({ process: number });
  beatRegularly(() => ask("beat"));
  countCallsWith((...call) => ask("countCall", ...call));
  if (settings.METRICS_PORT) reportRegularly((...report) => ask("report", ...report));

  await withCleanup(async (defer) => {
    const opening = { poolSize: poolSizeOf(number, processes), isClaimed: true };
    const { pool, ...databases } = await openDatabases(settings, log, defer, opening);
    sharePlatform({ ...databases, clock: systemClock, settings, log });
    const listener = createListener(address);
    const onReady = () => ask("prepared").then(listener.open);
    await serve(appContext(), { listener, pool, runsJobs: runsJobs(number), onReady });
  }).catch(async (error) => {
    log.debug({ err: error }, "A process failed");
    await ask("failed", sentenceFor(error));
    process.exitCode = 1;
  });
}
