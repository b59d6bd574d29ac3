import type { Language } from "@/lib/core/language";
import { type ErrorCode, isRefusal, Refusal, type RefusalDetails } from "@/lib/core/refusal";
import type { Logger } from "./log";
import { translator } from "./translator";

/** A failure as a caller may see it. */
export interface Explanation
  extends Pick<RefusalDetails, "field" | "suggestions" | "links" | "retryAfterSeconds"> {
  code: ErrorCode;
  detail: string;
}

/** The one way from an error to words. Anything but a refusal is logged, and its message withheld. */
export function explainError(error: unknown, language: Language, log: Logger): Explanation {
  if (isRefusal(error)) return explainRefusal(error, language);
  log.error({ err: error }, "A request failed");
  return explainRefusal(new Refusal("service_unavailable", "general"), language);
}

export function explainRefusal({ code, reason, details }: Refusal, language: Language): Explanation {
  const { field, params, suggestions, links, retryAfterSeconds } = details;
  // The constructor of `Refusal` has checked the key.
  const say = translator(language) as (key: string, params?: RefusalDetails["params"]) => string;
  return {
    code,
    detail: say(`errors.${code}.${reason}`, params),
    field,
    suggestions,
    links,
    retryAfterSeconds,
  };
}
