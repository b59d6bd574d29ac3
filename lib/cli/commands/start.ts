import type { Command } from "commander";
import { appContext } from "@/lib/context/app-context";
import { systemClock } from "@/lib/platform/clock";
import { sharePlatform } from "@/lib/platform/context";
import { claimDatabase } from "@/lib/platform/installation";
import { createLogger } from "@/lib/platform/log";
import { openDatabase } from "@/lib/platform/open-database";
import type { Settings } from "@/lib/platform/settings";
import { type Defer, withCleanup } from "../cleanup";
import { readEnvironment } from "../environment";
import { portOption } from "../port-option";
import { listen } from "../server/listen";
import { serve } from "../server/serve";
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
  const environment = readEnvironment([
    "PUBLIC_URL",
    "APP_SECRET",
    "DATABASE_URL",
    "STRIPE_SECRET_KEY",
    "STRIPE_WEBHOOK_SECRET",
    "SMTP_URL",
  ]);
  const settings: Settings = { ...environment, mode: "production", dataDir };
  const log = createLogger(settings.LOG_LEVEL ?? "info");
  const listener = await listen({ host, port });
  defer(listener.close);

  const { db, pool, close } = await openDatabase(settings, log);
  defer(close);
  await claimDatabase(db, "production");
  sharePlatform({ db, clock: systemClock, settings, log });
  const context = appContext();

  await serve(context, { listener, pool, onReady: () => log.info({ host, port }, "Oprit is ready") });
}
