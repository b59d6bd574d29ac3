import { type AppContext, appContext } from "@/lib/app-context";
import { systemClock } from "@/lib/platform/clock";
import { sharePlatform } from "@/lib/platform/context";
import { databaseMode, visitDatabase } from "@/lib/platform/installation";
import { createLogger } from "@/lib/platform/log";
import { openDatabase } from "@/lib/platform/open-database";
import type { Settings } from "@/lib/platform/settings";
import { withCleanup } from "./cleanup";
import { demoSettings } from "./demo-settings";
import { readEnvironment } from "./environment";

/** What every command finds among its options. */
export interface GlobalOptions {
  /** Absolute. */
  dataDir: string;
}

/** Whoever can run a command holds the database, and so needs no account. */
export const actor = { kind: "operator" } as const;

/** For a command that opens the database itself, because it must find it unmigrated. */
export function bareContext({ dataDir }: GlobalOptions) {
  const settings = { ...readEnvironment(), dataDir };
  return { settings, clock: systemClock, log: createLogger(settings.LOG_LEVEL ?? "warn") };
}

/** Runs a command's work on the opened database, whether or not a server is running. */
export function withContext<Result>(
  { dataDir }: GlobalOptions,
  work: (context: AppContext) => Promise<Result>,
): Promise<Result> {
  return withCleanup(async (defer) => {
    const environment = readEnvironment();
    const log = createLogger(environment.LOG_LEVEL ?? "warn");
    const { db, pool, close } = await openDatabase({ ...environment, dataDir }, log);
    defer(close);
    await visitDatabase({ db, pool }, log);
    const settings: Settings =
      (await databaseMode(db)) === "production"
        ? { ...readEnvironment(["PUBLIC_URL", "APP_SECRET"]), mode: "production", dataDir }
        : demoSettings(dataDir, environment);
    sharePlatform({ db, clock: systemClock, settings, log });
    return work(appContext());
  });
}
