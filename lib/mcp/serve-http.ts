import {
  createMcpHandler,
  hostHeaderValidationResponse,
  isLegacyRequest,
  localhostAllowedHostnames,
  type McpServer,
  originValidationResponse,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import type { Platform } from "@/lib/platform/context";
import { maxBodyBytes } from "@/lib/web/api";

const assistantHostnames = ["chatgpt.com", "claude.ai", "claude.com"];
const bodyLimit = { maxRequestBodySize: maxBodyBytes };

/** Answers one request, in either protocol era, from a server that lives only for that request. */
export async function serveMcp(
  { settings, log }: Pick<Platform, "settings" | "log">,
  request: Request,
  createServer: () => McpServer,
): Promise<Response> {
  const own = new URL(settings.PUBLIC_URL).hostname;
  const loopback = localhostAllowedHostnames();
  // A proxy may address us as loopback, but only the demo has pages there.
  const origins = [own, ...assistantHostnames, ...(settings.mode === "demo" ? loopback : [])];
  const foreign =
    hostHeaderValidationResponse(request, [own, ...loopback]) ?? originValidationResponse(request, origins);
  if (foreign) return foreign;

  const accept = request.headers.get("accept") ?? "";
  const [takesJson, takesStreams] = [
    accept.includes("application/json"),
    accept.includes("text/event-stream"),
  ];
  const { parsedBody, body } = await readOnce(request);
  const served =
    takesJson && takesStreams && parsedBody !== undefined ? request : acceptingBoth(request, body);
  const getsJson = request.method === "POST" && (takesJson || !takesStreams);
  if (getsJson && (await isLegacyRequest(served, parsedBody, bodyLimit)))
    return answerInJson(served, parsedBody, deafToCancelling(createServer()));

  return createMcpHandler(() => deafToCancelling(createServer()), {
    ...bodyLimit,
    onerror: (error) => log.debug({ err: error }, "An MCP request was rejected"),
  }).fetch(served, { parsedBody });
}

/** Only a batch could cancel a call here, its own, and the transport would then wait for that answer for ever. */
function deafToCancelling(server: McpServer): McpServer {
  server.server.removeNotificationHandler("notifications/cancelled");
  return server;
}

/**
 * Given a stream, the SDK copies it for each look, which costs more than a search. What is not plainly JSON within
 * the limit stays a body, for the SDK to judge.
 */
async function readOnce(
  request: Request,
): Promise<{ parsedBody?: unknown; body?: Request["body"] | string }> {
  const length = Number(request.headers.get("content-length"));
  if (request.method !== "POST" || !(length > 0 && length <= maxBodyBytes)) return { body: request.body };
  const text = await request.text().catch(() => "");
  try {
    return { parsedBody: JSON.parse(text) };
  } catch {
    return { body: text };
  }
}

/** The SDK refuses a 2025 client that does not name both types, though it uses only one. */
function acceptingBoth({ url, method, headers, signal }: Request, body?: Request["body"] | string): Request {
  const init = { method, headers, body, signal, duplex: "half" };
  const request = new Request(url, init);
  request.headers.set("accept", "application/json, text/event-stream");
  return request;
}

/** The SDK's own handler gives a 2025 client nothing but event streams, though no answer here has several parts. */
async function answerInJson(request: Request, parsedBody: unknown, server: McpServer): Promise<Response> {
  const transport = new WebStandardStreamableHTTPServerTransport({ ...bodyLimit, enableJsonResponse: true });
  await server.connect(transport);
  return transport.handleRequest(request, { parsedBody }).finally(() => server.close());
}
