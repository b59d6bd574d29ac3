import { type Sandbox, startSandbox } from "@/demo/sandbox/start-sandbox";
import { OperatorError } from "@/lib/platform/operator-error";
import type { Settings } from "@/lib/platform/settings";
import type { Defer } from "./cleanup";
import type { Environment } from "./environment";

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
  const { SMTP_URL, inboxUrl, ...payments } = sandbox.settings;
  const settings = {
    ...(!environment.STRIPE_SECRET_KEY && payments),
    ...(!environment.SMTP_URL && { SMTP_URL, inboxUrl, OPERATOR_EMAIL: "operator@example.com" }),
  };
  return {
    settings,
    isBehind: sandbox.isBehind,
    control: environment.STRIPE_SECRET_KEY ? undefined : sandbox.control,
  };
}
