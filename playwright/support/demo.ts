import { rm } from "node:fs/promises";
import { setTimeout as pause } from "node:timers/promises";
import { demoSettings } from "@/cli/demo-settings";
import { createAppContext } from "@/lib/app-context";
import { systemClock } from "@/lib/platform/clock";
import { createLogger } from "@/lib/platform/log";
import { openDatabase } from "@/lib/platform/open-database";
import { packageFile } from "@/lib/platform/package-files";
import { environmentSchema } from "@/lib/platform/settings";
import { createPublicContext } from "@/lib/public-context";
import { startNode } from "@/tests/support/command-line";
import { freePorts } from "@/tests/support/ports";
import { temporaryFolder } from "@/tests/support/processes";

/** CI also points the specs at a copy installed from the tarball. */
export const executable = process.env.OPRIT_EXECUTABLE ?? packageFile("dist/oprit.js");

/** Starts the built `oprit` executable. */
export const startOprit = (args, options = {}) =>
  startNode([options.executable ?? executable, ...args], options);

/** The built demo on free ports, in a data directory of its own. Rate limits are off unless `env` says "on". */
export async function launchDemo({ empty = false, env: given = {} } = {}) {
  const env = { RATE_LIMITS: "off", ...given };
  const [dataDir, port] = await Promise.all([temporaryFolder(), freePorts(2)]);
  const start = (args) => startOprit([...args, "--data-dir", dataDir], { env });
  const server = start(["demo", "--port", String(port), ...(empty ? ["--empty"] : [])]);
  await server.until(() => server.output.stdout.includes("is ready"));

  const environment = environmentSchema.partial({ PUBLIC_URL: true, APP_SECRET: true }).parse(env);
  const settings = demoSettings(dataDir, environment);
  const log = createLogger("warn");
  const database = await openDatabase(settings, log);
  let stopped: Promise<void> | undefined;
  async function stop() {
    await database.close();
    await server.stop();
    await rm(dataDir, { recursive: true, force: true });
  }
  return {
    url: `http://localhost:${port}`,
    port,
    dataDir,
    /** With `sandboxUrl` and `inboxUrl`. */
    settings,
    server,
    /** Runs another `oprit` command on this demo, to `{ code, stdout, stderr }`. */
    run: (...args) => start(args).exited,
    /** The app's services on this demo's database, to add spots or to run a use case at another time. */
    context: ({ clock = systemClock } = {}) =>
      createAppContext(createPublicContext({ db: database.db, clock, settings, log })),
    /** A new demo makes its sample bookings and then its sample calls in the background, which slows every page. */
    untilHistoryIsPlayed: () =>
      server.until(async () => {
        await pause(500);
        const hasFailed = (server.output.stdout + server.output.stderr).includes("history is incomplete");
        return hasFailed || (await database.pool.query("select from mcp_calls limit 1")).rowCount > 0;
      }),
    stop() {
      stopped ??= stop();
      return stopped;
    },
  };
}
