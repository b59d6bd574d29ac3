import { format } from "node:util";
import type { Logger } from "@/lib/platform/log";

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
