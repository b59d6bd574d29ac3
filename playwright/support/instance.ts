import { pathToFileURL } from "node:url";
import { packageFile } from "@/lib/platform/package-files";
import { startOprit } from "./demo";

/** The built `oprit start`, paying in `sandbox` and mailing to its inbox. It is one process unless `env` says more. */
export function startInstance({ port, dataDir, sandbox, env, args = [], executable = undefined }) {
  const { sandboxUrl, inboxUrl: _, ...services } = sandbox.settings;
  const server = startOprit(
    ["start", "--host", "127.0.0.1", "--port", String(port), "--data-dir", dataDir, ...args],
    {
      executable,
      env: {
        ...services,
        TEST_SANDBOX_URL: sandboxUrl,
        NODE_OPTIONS: `--import ${pathToFileURL(packageFile("tests/support/to-sandbox.mjs"))}`,
        PUBLIC_URL: "http://localhost",
        APP_SECRET: "the same secret on every instance",
        OPERATOR_NAME: "Example BV",
        OPERATOR_EMAIL: "operator@example.com",
        MAP_STYLE_URL: "http://localhost/style.json",
        RATE_LIMITS: "off",
        PROCESSES: "1",
        ...env,
      },
    },
  );
  const url = `http://127.0.0.1:${port}`;
  return { ...server, url, ready: () => server.until(async () => (await fetch(`${url}/api/health`)).ok) };
}
