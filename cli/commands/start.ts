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
    .action((options: StartOptions) => withCleanup((defer) => runProduction(options, defer)));
}

async function runProduction({ dataDir, host, port }: StartOptions, defer: Defer): Promise<void> {
  const environment = readEnvironment(neededInProduction);
  const settings: Settings = { ...environment, mode: "production", dataDir };
  const log = createLogger(settings.LOG_LEVEL ?? "info");
  const listener = await listen({ host, port });
  defer(listener.close);

  const { pool, ...databases } = await openDatabases(settings, log, defer);
  if (!settings.S3_BUCKET)
    log.warn({ dataDir }, "Photos stay on this machine. Several instances need S3_BUCKET");
  if (!allowsPasskeys(settings.PUBLIC_URL))
    log.warn("Staff cannot open the console. Their passkeys need a PUBLIC_URL with https and a host name");
  sharePlatform({ ...databases, clock: systemClock, settings, log });
  const context = appContext();

  await serve(context, { listener, pool, onReady: () => log.info({ host, port }, "Oprit is ready") });
}
