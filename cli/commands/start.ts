import type { Command } from "commander";
import { appContext } from "@/lib/app-context";
import { allowsPasskeys } from "@/lib/auth/passkeys/passkeys";
import { systemClock } from "@/lib/platform/clock";
import { sharePlatform } from "@/lib/platform/context";
import { createLogger } from "@/lib/platform/log";
import type { Settings } from "@/lib/platform/settings";
import { type Defer, withCleanup } from "../cleanup";
import { neededInProduction, readEnvironment } from "../environment";
import { portOption } from "../port-option";
import { listen } from "../server/listen";
import { reportRegularly, serveMetrics } from "../server/metrics";
import { countProcesses, supervisorPoolSize } from "../server/processes/count-processes";
import { serveSupervised } from "../server/processes/serve-supervised";
import { supervise } from "../server/processes/supervise";
import { openDatabases, serve } from "../server/serve";
import type { GlobalOptions } from "../with-context";

interface StartOptions extends GlobalOptions {
  port: number;
  host: string;
}

export function addStartCommand(program: Command): void {
  program
    .command("start")
    .description("run in production, on PostgreSQL and with real payments")
    .addOption(portOption("the port to listen on").env("PORT"))
    .option("--host <host>", "the address to listen on", "0.0.0.0")
    .action((options: StartOptions) => {
      const number = Number(process.env.OPRIT_PROCESS);
      return number ? serveSupervised(number) : withCleanup((defer) => runProduction(options, defer));
    });
}

async function runProduction({ dataDir, host, port }: StartOptions, defer: Defer): Promise<void> {
  const environment = readEnvironment(neededInProduction);
  const settings: Settings = { ...environment, mode: "production", dataDir };
  const log = createLogger(settings.LOG_LEVEL ?? "info");
  const address = { host, port };
  const listener = await listen(address);
  defer(listener.close);
  const processes = await countProcesses(settings, log);

  function onReady() {
    if (!settings.S3_BUCKET)
      log.warn({ dataDir }, "Photos stay on this machine. Several instances need S3_BUCKET");
    if (!allowsPasskeys(settings.PUBLIC_URL))
      log.warn("Staff cannot open the console. Their passkeys need a PUBLIC_URL with https and a host name");
    log.info({ host, port, processes }, "Oprit is ready");
  }

  if (processes > 1) {
    const withoutReplica = { ...settings, DATABASE_READ_URL: undefined };
    const { db } = await openDatabases(withoutReplica, log, defer, { poolSize: supervisorPoolSize });
    const metrics = await serveMetrics({ db, log, settings }, defer);
    return supervise({ settings, address, processes }, { listener, log, metrics, onReady });
  }

  const { pool, ...databases } = await openDatabases(settings, log, defer);
  const metrics = await serveMetrics({ db: databases.db, log, settings }, defer);
  if (metrics) reportRegularly((...report) => metrics.report(1, ...report));
  sharePlatform({ ...databases, clock: systemClock, settings, log });
  await serve(appContext(), { listener, pool, onReady });
}
