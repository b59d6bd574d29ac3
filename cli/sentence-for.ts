import { isAppError } from "@/lib/core/app-error";
import { explainAppError } from "@/lib/platform/explain-error";
import { OperatorError } from "@/lib/platform/operator-error";

/** Why something failed, for an operator. */
export function sentenceFor(error: unknown): string {
  if (isAppError(error)) return explainAppError(error, "en").detail;
  if (error instanceof OperatorError) return error.message;
  // A wrapper such as Drizzle's repeats the query and its values, where the cause says what happened.
  if (error instanceof Error) return error.cause ? sentenceFor(error.cause) : error.message;
  return String(error);
}
