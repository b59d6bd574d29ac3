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

  const readsStreams = request.headers.get("accept")?.includes("text/event-stream");
  const served = acceptingBoth(request);
  if (!readsStreams && request.method === "POST" && (await isLegacyRequest(served, undefined, bodyLimit)))
    return answerInJson(served, createServer());

  return createMcpHandler(createServer, {
    ...bodyLimit,
    onerror: (error) => log.debug({ err: error }, "An MCP request was rejected"),
  }).fetch(served);
}

/** The SDK refuses a 2025 client that does not name both types, though it uses only one. */
function acceptingBoth({ url, method, headers, body, signal }: Request): Request {
  const init = { method, headers, body, signal, duplex: "half" };
  const request = new Request(url, init);
  request.headers.set("accept", "application/json, text/event-stream");
  return request;
}

/** The SDK's own handler gives a 2025 client nothing but event streams. */
async function answerInJson(request: Request, server: McpServer): Promise<Response> {
  const transport = new WebStandardStreamableHTTPServerTransport({ ...bodyLimit, enableJsonResponse: true });
  await server.connect(transport);
  return transport.handleRequest(request).finally(() => server.close());
}
