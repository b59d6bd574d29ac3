import { demoSettings } from "@/cli/demo-settings";
import { startSandbox } from "@/demo/sandbox/start-sandbox";
import { createAppContext } from "@/lib/app-context";
import { createLogger } from "@/lib/platform/log";
import { createPublicContext } from "@/lib/public-context";
import { openMigrated } from "../support/database";

export const log = createLogger(process.env.LOG_LEVEL ?? "silent");

/** The app's services on what a data directory and its database hold. Its mail is kept in `mails`. */
export async function openInstallation({ dataDir, DATABASE_URL = undefined }, clock) {
  const sandbox = await startSandbox({ port: 0, dataDir, clock });
  const environment = { PUBLIC_URL: "https://oprit.test", COMMISSION_PERCENT: 15, HOLD_MINUTES: 15 };
  const settings = { ...demoSettings(dataDir, { ...environment, DATABASE_URL }), ...sandbox.settings };
  const { db, pool, close } = await openMigrated(settings, log);
  const mails = [];
  return {
    ...createAppContext(createPublicContext({ db, clock, settings, log })),
    mailer: { send: async (mail) => mails.push(mail) },
    mails,
    pool,
    sandbox: sandbox.control,
    close: () => sandbox.close().then(close),
  };
}
