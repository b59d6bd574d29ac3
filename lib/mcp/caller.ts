import {
  CLIENT_INFO_META_KEY,
  type Implementation,
  type McpServer,
  PROTOCOL_VERSION_META_KEY,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { acceptedLanguage, type Language, languageOf } from "@/lib/core/language";
import type { Platform } from "@/lib/platform/context";
import { limitRate, type RateRule } from "@/lib/platform/rate-limit";
import { clientAddress } from "@/lib/web/client-address";

/** What a host says about the person behind a call. Anyone can say anything here, so it grants nothing. */
export interface Caller {
  /** Unknown when nothing names one of our languages. Links then leave the choice to her browser. */
  language: Language | undefined;
  /** The request's `_meta`, such as `openai/subject`. */
  hints: Record<string, unknown>;
  program: { client: unknown; protocol: unknown };
  /** Absent over stdio. */
  request: Request | undefined;
}

export function callerOf(
  { server }: McpServer,
  { mcpReq, http }: ServerContext,
  languageArgument: unknown,
): Caller {
  const hints: Caller["hints"] = mcpReq._meta ?? {};
  const language =
    languageOf(languageArgument) ??
    languageOf(hints["openai/locale"]) ??
    acceptedLanguage(http?.req?.headers.get("accept-language"));
  const envelope: Record<string, unknown> = mcpReq.envelope ?? {};
  const named = (envelope[CLIENT_INFO_META_KEY] as Implementation | undefined) ?? server.getClientVersion();
  // Before 2026 a client names itself only in the handshake, which over HTTP another server has answered.
  const program = {
    client: named?.name ?? http?.req?.headers.get("user-agent"),
    protocol:
      envelope[PROTOCOL_VERSION_META_KEY] ??
      http?.req?.headers.get("mcp-protocol-version") ??
      server.getNegotiatedProtocolVersion(),
  };
  return { language, hints, program, request: http?.req };
}

export const perSubject: RateRule = { name: "mcp-subject", limit: 60, windowSeconds: 60 };
export const perAddress: RateRule = { name: "mcp-address", limit: 3000, windowSeconds: 60 };

/**
 * All of an assistant's drivers arrive from its few addresses, so each is limited by the subject that
 * the host names. Anyone can invent subjects, which is what the ceiling on the address is for.
 */
export async function limitCaller(
  context: Pick<Platform, "db" | "clock" | "settings">,
  { hints, request }: Caller,
): Promise<void> {
  if (!request) return;
  const subject = hints["openai/subject"];
  // The subject goes first, so that one driver's refused calls do not use up everyone's ceiling.
  if (typeof subject === "string" && subject) await limitRate(context, perSubject, subject);
  await limitRate(context, perAddress, clientAddress(request.headers));
}
