import { statfsSync } from "node:fs";
import type { Command } from "commander";
import { sampleCommuterEmail } from "@/demo/sample-accounts";
import { playSampleCalls } from "@/demo/sample-calls";
import { type Sandbox, startSandbox } from "@/demo/sandbox/start-sandbox";
import { seedSamples } from "@/demo/seed-samples";
import { appContext } from "@/lib/app-context";
import { systemClock } from "@/lib/platform/clock";
import { sharePlatform } from "@/lib/platform/context";
import { createLogger } from "@/lib/platform/log";
import { OperatorError } from "@/lib/platform/operator-error";
import type { Settings } from "@/lib/platform/settings";
import { type Defer, withCleanup } from "../cleanup";
import { playHistory } from "../demo-history";
import { demoSettings, rememberDemo } from "../demo-settings";
import { type Environment, readEnvironment } from "../environment";
import { portOption } from "../port-option";
import { listen } from "../server/listen";
import { openDatabases, serve } from "../server/serve";
import type { GlobalOptions } from "../with-context";

interface DemoOptions extends GlobalOptions {
  port: number;
  empty?: boolean;
}

/** Without a name, an address and a number, no commission is invoiced. */
const exampleOperator = {
  OPERATOR_NAME: "Example BV",
  OPERATOR_ADDRESS: "Voorbeeldlaan 10, 9000 Gent",
  OPERATOR_COMPANY_NUMBER: "BE 0999.999.922",
};

/** What the embedded database needs for the next file of its log. */
const leastFreeBytes = 16 * 2 ** 20;

export function addDemoCommand(program: Command): void {
  program
    .command("demo")
    .description("run everything on this machine, with sample spots and no real money")
    .addOption(portOption("the site's port; the sandbox takes the next one", 65_534))
    .option("--empty", "add no sample spots")
    .action((options: DemoOptions) => withCleanup((defer) => runDemo(options, defer)));
}

async function runDemo(options: DemoOptions, defer: Defer): Promise<void> {
  const { dataDir, port } = options;
  const environment = readEnvironment();
  if (environment.STRIPE_SECRET_KEY && !/^[sr]k_test_/.test(environment.STRIPE_SECRET_KEY))
    throw new OperatorError("The demo moves no real money. Unset STRIPE_SECRET_KEY or give a test key.");
  if (environment.RECOMMAND_API_KEY || environment.RECOMMAND_URL)
    throw new OperatorError("The demo sends no invoice to a real business. Unset the RECOMMAND_ settings.");
  const log = createLogger(environment.LOG_LEVEL ?? "warn");
  const listener = await listen({ host: "127.0.0.1", port });
  defer(listener.close);

  const { pool, ...databases } = await openDatabases({ ...environment, dataDir, mode: "demo" }, log, defer);

  const PUBLIC_URL = environment.PUBLIC_URL ?? `http://localhost:${port}`;
  const sandbox = await startDemoSandbox(options, environment, defer);
  rememberDemo(dataDir, { PUBLIC_URL, ...sandbox.settings });
  const settings = demoSettings(dataDir, environment);
  const isDiskFull = () => sandbox.isBehind?.() || freeBytes(dataDir) < leastFreeBytes;
  sharePlatform({ ...databases, isDiskFull, clock: systemClock, settings, log });
  const context = appContext();
  const isNew = !options.empty && (await seedSamples(context));

  function onReady() {
    // By now the console writes to the log.
    process.stdout.write(`${welcome(settings, !options.empty && Boolean(sandbox.control))}\n`);
    if (!isNew || !sandbox.control) return;
    const stopping = new AbortController();
    const history = playHistory(context, sandbox.control, stopping.signal)
      .then(() => playSampleCalls(context, stopping.signal))
      .catch((error) => log.warn({ err: error }, "The sample history is incomplete"));
    defer(() => {
      stopping.abort();
      return history;
    });
  }
  await serve(context, { listener, pool, onReady });
}

function freeBytes(directory: string): number {
  const { bavail, bsize } = statfsSync(directory);
  return bavail * bsize;
}

function welcome({ PUBLIC_URL, inboxUrl, RECOMMAND_URL }: Settings, hasHistory: boolean): string {
  return [
    "Oprit's demo is ready. No money moves.",
    "",
    `  Website     ${PUBLIC_URL}`,
    `  MCP server  ${PUBLIC_URL}/mcp`,
    ...(inboxUrl ? [`  Mail inbox  ${inboxUrl}`] : []),
    ...(RECOMMAND_URL ? [`  Peppol      ${RECOMMAND_URL}/peppol`] : []),
    ...(hasHistory ? [`  A commuter  ${PUBLIC_URL}/bookings, as ${sampleCommuterEmail}`] : []),
    "",
    "Press Ctrl-C to stop.",
  ].join("\n");
}

/**
 * Starts the sandbox beside a demo. `settings` stand in for what the operator did not set, and there is
 * a `control` if the demo pays in it.
 */
export async function startDemoSandbox(
  demo: { port: number; dataDir: string },
  environment: Environment,
  defer: Defer,
): Promise<{ settings: Partial<Settings> } & Partial<Pick<Sandbox, "control" | "isBehind">>> {
  if (environment.STRIPE_SECRET_KEY && environment.SMTP_URL) return { settings: {} };
  const port = demo.port + 1;
  const sandbox = await startSandbox({
    port,
    dataDir: demo.dataDir,
    webhookUrl: `http://127.0.0.1:${demo.port}/api/stripe/webhook`,
    webhookSecret: environment.STRIPE_WEBHOOK_SECRET,
  }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EADDRINUSE") throw error;
    throw new OperatorError(
      `The sandbox needs port ${port}, which is in use. Stop what runs there, or choose another --port.`,
    );
  });
  defer(sandbox.close);
  const { SMTP_URL, inboxUrl, RECOMMAND_API_KEY, RECOMMAND_API_SECRET, RECOMMAND_URL, ...payments } =
    sandbox.settings;
  const isNamed = Object.keys(exampleOperator).some((name) => environment[name as keyof Environment]);
  const settings = {
    ...(!environment.STRIPE_SECRET_KEY && payments),
    // No Belgian number starts like this.
    ...(!environment.OPERATOR_PHONE && { OPERATOR_PHONE: "+32 0 000 00 00" }),
    ...(!environment.SMTP_URL && { SMTP_URL, inboxUrl, OPERATOR_EMAIL: "operator@example.com" }),
    ...(!isNamed && exampleOperator),
    ...{ RECOMMAND_API_KEY, RECOMMAND_API_SECRET, RECOMMAND_URL },
  };
  return {
    settings,
    isBehind: sandbox.isBehind,
    control: environment.STRIPE_SECRET_KEY ? undefined : sandbox.control,
  };
}
