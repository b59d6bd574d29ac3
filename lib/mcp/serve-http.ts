import {
  createMcpHandler,
  hostHeaderValidationResponse,
  localhostAllowedHostnames,
  type McpServer,
  originValidationResponse,
} from "@modelcontextprotocol/server";
import type { Platform } from "@/lib/platform/context";
import { maxBodyBytes } from "@/lib/web/api";

const assistantHostnames = ["chatgpt.com", "claude.ai", "claude.com"];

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

  return createMcpHandler(createServer, {
    maxRequestBodySize: maxBodyBytes,
    onerror: (error) => log.debug({ err: error }, "An MCP request was rejected"),
  }).fetch(request);
}
