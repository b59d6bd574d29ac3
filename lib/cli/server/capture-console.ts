import { format } from "node:util";
import type { Logger } from "@/lib/platform/log";

/**
 * Next and other libraries print their errors whole, with the values of a failed query. This sends
 * them through the log instead, and gives the function that undoes it.
 */
export function captureConsole(log: Logger): () => void {
  const { error, warn } = console;
  for (const level of ["error", "warn"] as const)
    console[level] = (...parts: unknown[]) => {
      const err = parts.find((part) => part instanceof Error);
      // An object could hold anything.
      const words = format(...parts.filter((part) => typeof part !== "object"));
      log[level]({ err }, /\p{L}/u.test(words) ? words.trim() : "Something failed");
    };
  return () => Object.assign(console, { error, warn });
}
