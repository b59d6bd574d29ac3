import {
  type CallToolResult,
  Client,
  type FetchLike,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { LRUCache } from "lru-cache";
import { AppError } from "@/lib/core/app-error";
import type { Platform } from "@/lib/platform/context";
import { singleton } from "@/lib/platform/singleton";
import { version } from "@/package.json";
import type { Partner } from "./tables";
import { authorizedFetch } from "./tokens";

interface ToolCall {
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

const sessionMinutes = 30;
const handshakeMilliseconds = 10_000;

const sharedSessions = ({ clock }: Platform) =>
  singleton(
    "partner-sessions",
    () =>
      new LRUCache<string, Client, () => Promise<Client>>({
        max: 200,
        // The cache counts the last millisecond in.
        ttl: sessionMinutes * 60_000 - 1,
        ttlResolution: 0,
        perf: { now: () => clock.now().getTime() },
        fetchMethod: (_key, _stale, { context: open }) => open(),
      }),
  );

/**
 * Runs `work` on a connection that all requests share. A partner that has lost its 2025 session
 * answers 404, and is connected to once more.
 */
export async function withSession<Result>(
  context: Platform,
  partner: Partner,
  work: (client: Client) => Promise<Result>,
  url = partner.url,
): Promise<Result> {
  const sessions = sharedSessions(context);
  const key = `${partner.id} ${url}`;
  for (let isRetry = false; ; isRetry = true) {
    const client = await sessions.forceFetch(key, { context: () => connect(context, partner, url) });
    try {
      return await work(client);
    } catch (error) {
      const { status } = error as { status?: number };
      // Some servers answer 400 to a session that they lost. The next call then starts afresh.
      if ((status === 404 || status === 400) && sessions.peek(key) === client) sessions.delete(key);
      if (status !== 404 || isRetry) throw error;
    }
  }
}

async function connect(context: Platform, partner: Partner, url: string): Promise<Client> {
  const client = new Client(
    {
      name: "oprit-direct-search",
      title: "Oprit direct search (no language model)",
      version,
      websiteUrl: context.settings.PUBLIC_URL,
    },
    { versionNegotiation: { mode: partner.legacy ? "legacy" : "auto" } },
  );
  const fetch = withoutListening(authorizedFetch(context, partner));
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { fetch }), {
    timeout: handshakeMilliseconds,
  });
  return client;
}

/** We only ask, so a session keeps no stream open and needs no closing. An answer may still be resumed. */
function withoutListening(send: FetchLike): FetchLike {
  return async (url, init) =>
    init?.method === "GET" && !new Headers(init.headers).has("last-event-id")
      ? new Response(null, { status: 405 })
      : send(url, init);
}
