import type { ServerContext } from "@modelcontextprotocol/server";
import { acceptedLanguage, type Language, languageOf } from "@/lib/core/language";

/** What a host says about the person behind a call. Anyone can say anything here, so it grants nothing. */
export interface Caller {
  /** Unknown when nothing names one of our languages. Links then leave the choice to her browser. */
  language: Language | undefined;
  /** The request's `_meta`, such as `openai/subject`. */
  hints: Record<string, unknown>;
  /** Absent over stdio. */
  request: Request | undefined;
}

export function callerOf({ mcpReq, http }: ServerContext, languageArgument: unknown): Caller {
  const hints: Caller["hints"] = mcpReq._meta ?? {};
  const language =
    languageOf(languageArgument) ??
    languageOf(hints["openai/locale"]) ??
    acceptedLanguage(http?.req?.headers.get("accept-language"));
  return { language, hints, request: http?.req };
}
