import { demoSettings } from "@/lib/cli/demo-settings";
import { createAppContext } from "@/lib/context/app-context";
import { createPublicContext } from "@/lib/context/public-context";
import { createLogger } from "@/lib/platform/log";
import { openDatabase } from "@/lib/platform/open-database";
import { startSandbox } from "@/lib/sandbox/start-sandbox";

export const log = createLogger(process.env.LOG_LEVEL ?? "silent");

/** The app's services on what a data directory and its database hold. Its mail is kept in `mails`. */
export async function openInstallation({ dataDir, DATABASE_URL = undefined }, clock) {
  const sandbox = await startSandbox({ port: 0, dataDir, clock });
  const environment = { PUBLIC_URL: "https://oprit.test", COMMISSION_PERCENT: 15, HOLD_MINUTES: 15 };
  const settings = { ...demoSettings(dataDir, { ...environment, DATABASE_URL }), ...sandbox.settings };
  const { db, pool, close } = await openDatabase(settings, log);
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
