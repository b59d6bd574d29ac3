import type { CallToolResult } from "@modelcontextprotocol/client";
import { AppError } from "@/lib/core/app-error";
import type { Platform } from "@/lib/platform/context";
import type { Partner } from "../tables";
import { withSession } from "./session";

export interface ToolCall {
  tool: string;
  arguments: Record<string, unknown>;
  /** Where the tool is served, if not at the partner's URL. */
  path?: string;
}

export interface Patience {
  /** For everything: connecting, renewing a token and the call itself. */
  milliseconds?: number;
  signal?: AbortSignal;
}

/** Visitors get one plain sentence. The cause is for the log and the operator. */
export function partnerUnavailable({ name }: Partner, cause: unknown): AppError {
  return new AppError("service_unavailable", "partner", { params: { partner: name }, cause });
}

/** Calls one tool. What comes back is the partner's word, and still unchecked. */
export async function callPartner(
  context: Platform,
  partner: Partner,
  call: ToolCall,
  { milliseconds = 8000, signal: caller }: Patience = {},
): Promise<CallToolResult> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(new Error(`No answer in ${milliseconds} ms`)), milliseconds);
  const signal = AbortSignal.any(caller ? [deadline.signal, caller] : [deadline.signal]);
  try {
    signal.throwIfAborted();
    // A handshake or a renewal is shared with other requests, so it goes on when this one gives up.
    return await Promise.race([
      new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason))),
      withSession(
        context,
        partner,
        // Not `callTool`, which throws on a text-only answer once it has seen the tool's output schema.
        (client) =>
          client.request(
            { method: "tools/call", params: { name: call.tool, arguments: call.arguments } },
            { signal },
          ),
        call.path && new URL(call.path, partner.url).href,
      ),
    ]);
  } catch (error) {
    throw partnerUnavailable(partner, error);
  } finally {
    clearTimeout(timer);
  }
}
