import { isAppError } from "@/lib/core/app-error";
import { explainAppError } from "@/lib/platform/explain-error";
import { OperatorError } from "@/lib/platform/operator-error";

/** Why a command failed, as a sentence. `LOG_LEVEL=debug` adds the stack. */
export function reportFailure(error: unknown): void {
  console.error(sentenceFor(error));
  if (process.env.LOG_LEVEL === "debug") console.error(error);
  process.exitCode = 1;
}

function sentenceFor(error: unknown): string {
  if (isAppError(error)) return explainAppError(error, "en").detail;
  if (error instanceof OperatorError) return error.message;
  // A wrapper such as Drizzle's repeats the query and its values, where the cause says what happened.
  if (error instanceof Error) return error.cause ? sentenceFor(error.cause) : error.message;
  return String(error);
}
