import { formatDay } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import { isRefusal } from "@/lib/core/refusal";
import { runningPlatform } from "@/lib/platform/context";
import { type Explanation, explainError, explainRefusal } from "@/lib/platform/explain-error";

const dayParams = ["today", "lastDay"];

/** The sentence that a program gets, with its dates in words. */
export function explainOnPage(error: unknown, language: Language): Explanation {
  if (!isRefusal(error)) return explainError(error, language, runningPlatform().log);
  const params = { ...error.details.params };
  for (const name of dayParams.filter((name) => name in params)) {
    params[name] = formatDay(String(params[name]), language, { dateStyle: "long" });
  }
  return explainRefusal({ ...error, details: { ...error.details, params } }, language);
}
