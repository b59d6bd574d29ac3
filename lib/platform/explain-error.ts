import { AppError, type ErrorCode, type ErrorDetails, isAppError } from "@/lib/core/app-error";
import type { Language } from "@/lib/core/language";
import type { Logger } from "./log";
import { translator } from "./translator";

/** A failure as a caller may see it. */
export interface Explanation
  extends Pick<ErrorDetails, "field" | "suggestions" | "links" | "retryAfterSeconds"> {
  code: ErrorCode;
  detail: string;
}

/** The one way from an error to words. Anything but an `AppError` is logged, and its message withheld. */
export function explainError(error: unknown, language: Language, log: Logger): Explanation {
  if (isAppError(error)) return explainAppError(error, language);
  log.error({ err: error }, "A request failed");
  return explainAppError(new AppError("service_unavailable", "general"), language);
}

export function explainAppError({ code, reason, details }: AppError, language: Language): Explanation {
  const { field, params, suggestions, links, retryAfterSeconds } = details;
  // The constructor of `AppError` has checked the key.
  const say = translator(language) as (key: string, params?: ErrorDetails["params"]) => string;
  return {
    code,
    detail: say(`errors.${code}.${reason}`, params),
    field,
    suggestions,
    links,
    retryAfterSeconds,
  };
}
