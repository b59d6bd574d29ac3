import { stepPath } from "@/lib/auth/passkeys/passkeys";
import { type AppError, isAppError } from "@/lib/core/app-error";
import { formatDay } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import { runningPlatform } from "@/lib/platform/context";
import { type Explanation, explainAppError, explainError } from "@/lib/platform/explain-error";
import { type Messages, messages, translator } from "@/lib/platform/translator";

const dayParams = ["today", "tomorrow", "day", "lastDay"];

/** A use case's answer, or its failure in words, for a page that shows either. */
export async function attempt<Answer>(
  work: Promise<Answer>,
  language: Language,
): Promise<{ answer: Answer; error?: undefined } | { answer?: undefined; error: Explanation }> {
  try {
    return { answer: await work };
  } catch (error) {
    return { error: explainOnPage(error, language) };
  }
}

/** The sentence that a program gets, with its dates in words. */
export function explainOnPage(error: unknown, language: Language): Explanation & { besideField?: string } {
  if (!isAppError(error)) return explainError(error, language, runningPlatform().log);
  const params = { ...error.details.params };
  for (const name of dayParams.filter((name) => name in params)) {
    params[name] = formatDay(String(params[name]), language, { dateStyle: "long" });
  }
  const links = linksOf(error, language);
  return {
    ...explainAppError({ ...error, details: { ...error.details, params, links } }, language),
    besideField: withoutFieldName(error, language),
  };
}

/** The second step can lapse while a form is open. */
function linksOf({ code, reason, details }: AppError, language: Language) {
  if (code !== "forbidden" || reason !== "passkey") return details.links;
  return [{ label: translator(language)("passkeys.sign.button"), path: pagePath(language, stepPath) }];
}

const isFieldFault = (reason: string): reason is keyof Messages["fieldErrors"] =>
  reason in messages.en.fieldErrors;

/** A program is told "Fill in “plate”", by the input's name. A person sees the field's own label. */
function withoutFieldName({ reason, details: { field, params } }: AppError, language: Language) {
  if (!field || params?.field !== field || !isFieldFault(reason)) return undefined;
  return translator(language)(`fieldErrors.${reason}`, params);
}
