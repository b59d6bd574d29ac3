import {
  createMcpHandler,
  hostHeaderValidationResponse,
  INVALID_REQUEST,
  localhostAllowedHostnames,
  type McpServer,
  originValidationResponse,
} from "@modelcontextprotocol/server";
import { acceptedLanguage, fallbackLanguage } from "@/lib/core/language";
import { Refusal } from "@/lib/core/refusal";
import type { Platform } from "@/lib/platform/context";
import { explainRefusal } from "@/lib/platform/explain-error";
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

  const response = await createMcpHandler(createServer, {
    maxRequestBodySize: maxBodyBytes,
    onerror: (error) => log.debug({ err: error }, "An MCP request was rejected"),
  }).fetch(request);
  return response.status === 413 ? tooLarge(request) : response;
}

function tooLarge(request: Request): Response {
  const { code, detail } = explainRefusal(
    new Refusal("too_large", "body", { params: { maxKb: maxBodyBytes / 1024 } }),
    acceptedLanguage(request.headers.get("accept-language")) ?? fallbackLanguage,
  );
  const error = { code: INVALID_REQUEST, message: `${code}: ${detail}` };
  return Response.json({ jsonrpc: "2.0", id: null, error }, { status: 413 });
}
