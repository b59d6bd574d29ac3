import { format } from "node:util";
import type { Logger } from "@/lib/platform/log";
import { packageFile } from "@/lib/platform/package-files";
import type { Listener } from "./listen";

/** The launcher runs from source only under `npm run dev`. */
export const fromSource = import.meta.filename.endsWith(".ts");

/** Next as a custom server, inside this process, so that pages and routes share the launcher's platform. */
export async function startNextApp({ server, port }: Listener) {
  const dir = fromSource ? packageFile() : packageFile("dist", "app");
  // Next and React read these as they load, hence the late import.
  Object.assign(process.env, {
    NODE_ENV: fromSource ? "development" : "production",
    NEXT_TELEMETRY_DISABLED: "1",
  });
  const { default: next } = await import("next");
  const app = next({ dev: fromSource, dir, port, httpServer: server });
  await app.prepare();
  return { handle: app.getRequestHandler(), close: () => app.close() };
}

/**
 * Next and other libraries print their errors whole, with the values of a failed query. This sends
 * them through the log instead, and gives the function that undoes it.
 */
export function captureConsole(log: Logger): () => void {
  const original = { ...console };
  for (const method of ["error", "warn", "info", "log"] as const)
    console[method] = (...parts: unknown[]) => {
      const err = parts.find((part) => part instanceof Error);
      // An object could hold anything.
      const words = format(...parts.filter((part) => typeof part !== "object"));
      log[method === "log" ? "info" : method](
        { err },
        /\p{L}/u.test(words) ? words.trim() : "Something failed",
      );
    };
  return () => Object.assign(console, original);
}
