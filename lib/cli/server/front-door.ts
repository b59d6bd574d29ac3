import { randomUUID } from "node:crypto";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import proxyAddress from "proxy-addr";
import { acceptedLanguage, fallbackLanguage } from "@/lib/core/language";
import { Refusal } from "@/lib/core/refusal";
import type { Platform } from "@/lib/platform/context";
import { currentRequest, type Logger } from "@/lib/platform/log";
import { maxBodyBytes, problemResponse } from "@/lib/web/api";
import { clientAddressHeader } from "@/lib/web/client-address";
import { bodyIsTooLarge } from "./body-limit";
import { limitVisitor } from "./limit-visitor";
import { setSecurityHeaders } from "./security-headers";

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** What holds for every door, before Next sees the request: its address, limits, headers and line in the log. */
export function frontDoor(platform: Platform, handle: Handler): RequestListener {
  const { settings, log } = platform;
  const trusted = proxyAddress.compile(settings.TRUSTED_PROXIES ?? []);

  async function admit(request: IncomingMessage, response: ServerResponse, requestId: string) {
    const pathname = URL.parse(request.url ?? "", settings.PUBLIC_URL)?.pathname ?? "";
    const address = proxyAddress(request, trusted);
    request.headers[clientAddressHeader] = address;
    response.setHeader("x-request-id", requestId);
    logWhenAnswered(log, response, { requestId, method: request.method, path: withoutSecrets(pathname) });
    setSecurityHeaders(settings, pathname, request, response);
    try {
      await limitVisitor(platform, pathname, address);
      if (await bodyIsTooLarge(request, pathname)) {
        throw new Refusal("too_large", "body", { params: { maxKb: maxBodyBytes / 1024 } });
      }
    } catch (error) {
      return refuse(error, pathname, request, response);
    }
    await handle(request, response);
  }

  return (request, response) => {
    const requestId = randomUUID();
    currentRequest.run(requestId, admit, request, response, requestId).catch((err) => {
      log.error({ err, requestId }, "A request failed");
      response.destroy();
    });
  };
}

function logWhenAnswered(log: Logger, response: ServerResponse, request: object): void {
  const started = performance.now();
  response.once("close", () => {
    log.info(
      { ...request, status: response.statusCode, ms: Math.round(performance.now() - started) },
      "Request",
    );
  });
}

/** A pass or a token in a path is a key to a booking, and every one of them is this long. */
const withoutSecrets = (pathname: string) => pathname.replace(/[^/]{24,}/g, "…");

async function refuse(
  error: unknown,
  pathname: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const problem = problemResponse(
    error,
    acceptedLanguage(request.headers["accept-language"]) ?? fallbackLanguage,
  );
  const [type, body] = inCallersForm(await problem.json(), pathname, request);
  problem.headers.set("content-type", type);
  response.writeHead(problem.status, Object.fromEntries(problem.headers)).end(body);
  // The rest is thrown away: hanging up on a client that is still sending would lose the answer.
  request.resume();
}

/** JSON-RPC for an MCP client, a sentence for a person, and a problem document for any other program. */
function inCallersForm(
  problem: { code: string; detail: string },
  pathname: string,
  { headers }: IncomingMessage,
): [type: string, body: string] {
  if (/^\/mcp(\/|$)/.test(pathname)) {
    const error = { code: -32000, message: `${problem.code}: ${problem.detail}` };
    return ["application/json", JSON.stringify({ jsonrpc: "2.0", id: null, error })];
  }
  if (headers.accept?.startsWith("text/html")) return ["text/plain; charset=utf-8", problem.detail];
  return ["application/problem+json", JSON.stringify(problem)];
}
