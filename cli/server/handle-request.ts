import { randomInt, randomUUID } from "node:crypto";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import proxyAddress from "proxy-addr";
import { AppError, isAppError } from "@/lib/core/app-error";
import { acceptedLanguage, fallbackLanguage, type Language, languageOf } from "@/lib/core/language";
import type { Platform } from "@/lib/platform/context";
import { currentRequest, type Logger } from "@/lib/platform/log";
import { type Observation, observe, secondsSince } from "@/lib/platform/observe";
import { limitRate, type RateRule } from "@/lib/platform/rate-limit";
import { maxBodyBytes, problemResponse } from "@/lib/web/api";
import { clientAddressHeader } from "@/lib/web/client-address";
import { actionErrorType, actionHeader, currentResponse } from "@/lib/web/next-internals";
import { operations } from "@/lib/web/openapi";
import { isOwnOrigin } from "@/lib/web/own-origin";
import { plainPage } from "@/lib/web/plain-page";
import type { RequestQueue } from "./request-queue";
import { type Route, routeOf } from "./routes";
import { notPages, setSecurityHeaders } from "./security-headers";

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const needsNoDatabase = /^\/(_next|photos|api\/health\/live)(\/|$)/;

/** No caller on the open internet has one of these addresses. The last is a cloud's or a VPN's shared range. */
const nearbyProxies = ["loopback", "linklocal", "uniquelocal", "100.64.0.0/10"];

/** What holds for every entry point, before Next sees the request: its address, limits, headers and line in the log. */
export function requestHandler(platform: Platform, handle: Handler, queue: RequestQueue): RequestListener {
  const { settings, log } = platform;
  const trusted = proxyAddress.compile(settings.TRUSTED_PROXIES ?? nearbyProxies);

  async function admit(request: IncomingMessage, response: ServerResponse, requestId: string) {
    const url = URL.parse(request.url ?? "", settings.PUBLIC_URL);
    const pathname = url?.pathname ?? "";
    const address = proxyAddress(request, trusted);
    request.headers[clientAddressHeader] = address;
    response.setHeader("x-request-id", requestId);
    const route = routeOf(request.method, pathname);
    noteWhenAnswered(log, response, route, {
      requestId,
      method: request.method,
      path: withoutSecrets(pathname),
    });
    setSecurityHeaders(settings, pathname, request, response);
    try {
      if (platform.isDatabaseAway?.() && !needsNoDatabase.test(pathname))
        throw new AppError("service_unavailable", "general", { retryAfterSeconds: 5 });
      await limitVisitor(platform, pathname, address);
      if (!isDecodable(pathname)) throw new AppError("not_found", "general");
      checkMethod(request.method ?? "GET", pathname, response);
      if (!notPages.test(pathname)) checkFormOrigin(request, settings.PUBLIC_URL);
      if (await bodyIsTooLarge(request, pathname)) {
        throw new AppError("too_large", "body", { params: { maxKb: maxBodyBytes / 1024 } });
      }
      const turn = route.urgency && (await queue.wait(route.urgency, response));
      if (turn === "left") return;
      if (turn === "refused") {
        await slowDownRetries(request.socket);
        const reason = route.urgency === "booked" ? "busy_booked" : "busy";
        // Spread out, so that those who are refused together do not return together.
        throw new AppError("service_unavailable", reason, { retryAfterSeconds: randomInt(3, 11) });
      }
    } catch (error) {
      const reason = refusalOf(error);
      if (reason) observe({ of: "refusal", route: route.name, reason });
      return refuseRequest(error, url, request, response);
    }
    await currentResponse.run(response, handle, request, response);
  }

  return (request, response) => {
    const requestId = randomUUID();
    currentRequest.run(requestId, admit, request, response, requestId).catch((err) => {
      log.error({ err, requestId }, "A request failed");
      response.destroy();
    });
  };
}

/** A link that was cut off inside a percent escape would make Next answer 500. */
function isDecodable(pathname: string): boolean {
  try {
    decodeURIComponent(pathname);
    return true;
  } catch {
    return false;
  }
}

const refusedAt = new WeakMap<Socket, number>();
const betweenRefusalsMs = 500;

/** Refusing a client that ignores `Retry-After` as fast as it asks would leave no time for anyone else. */
async function slowDownRetries(socket: Socket): Promise<void> {
  const tooSoonMs = (refusedAt.get(socket) ?? -Infinity) + betweenRefusalsMs - performance.now();
  if (tooSoonMs > 0) await pause(tooSoonMs);
  refusedAt.set(socket, performance.now());
}

function refusalOf(error: unknown): Extract<Observation, { of: "refusal" }>["reason"] | undefined {
  if (!isAppError(error)) return undefined;
  if (error.code === "rate_limited") return "rate_limit";
  if (error.code === "service_unavailable") return error.reason === "general" ? "database_away" : "overload";
}

/** As nginx writes it. */
const clientLeft = 499;

function noteWhenAnswered(log: Logger, response: ServerResponse, route: Route, request: object): void {
  const started = performance.now();
  response.once("close", () => {
    const [status, seconds] = [
      response.headersSent ? response.statusCode : clientLeft,
      secondsSince(started),
    ];
    log.info({ ...request, status, ms: Math.round(seconds * 1000) }, "Request");
    observe({ of: "request", route: route.name, status, seconds });
  });
}

/** A pass or a token in a path is a key to a booking, and every one of them is this long. */
const withoutSecrets = (pathname: string) => pathname.replace(/[^/]{24,}/g, "…");

export const perVisitor: RateRule = { name: "visitor", limit: 600, windowSeconds: 60 };
/** Leaves room for an address's tool calls, each of which takes up to four requests in the 2025 protocol. */
export const perService: RateRule = { name: "service", limit: 12_000, windowSeconds: 60 };

const filesAndProbes = /^\/(_next|api\/health)(\/|$)/;
/** An assistant, a CDN or Stripe calls for many people from a few addresses. */
const forServices = /^\/(mcp|photos|api\/stripe)(\/|$)/;

/** One limit over all pages and routes. What costs money or sends mail has a stricter one of its own. */
export async function limitVisitor(platform: Platform, pathname: string, address: string): Promise<void> {
  if (filesAndProbes.test(pathname)) return;
  await limitRate(platform, forServices.test(pathname) ? perService : perVisitor, address);
}

const routes = [...operations, { method: "get", path: "/api/v1/openapi.json" }].map(({ method, path }) => ({
  method: method.toUpperCase(),
  pattern: new RegExp(`^${path.replaceAll(".", "\\.").replace(/\{\w+\}/g, "[^/]+")}$`),
}));

/** Refuses a method that a route of the HTTP API does not take. Next's own 405 has no body and no `Allow`. */
function checkMethod(method: string, pathname: string, response: ServerResponse): void {
  const taken = routes.filter(({ pattern }) => pattern.test(pathname)).map((route) => route.method);
  // Next answers the last two by itself.
  const allowed = [...taken, ...(taken.includes("GET") ? ["HEAD"] : []), "OPTIONS"];
  if (taken.length === 0 || allowed.includes(method)) return;
  response.setHeader("allow", allowed.join(", "));
  throw new AppError("method_not_allowed", "general", { params: { method, allowed: taken.join(", ") } });
}

/**
 * Next runs a form's action only if `Origin` names the host that the request was sent to, which a proxy
 * may have replaced by Oprit's inner address. So the origin is judged here, and Next is told that host.
 */
function checkFormOrigin({ method, headers }: IncomingMessage, publicUrl: string): void {
  if (method !== "POST" || !headers.origin) return;
  const forwardedHost = String(headers["x-forwarded-host"] ?? "")
    .split(",")[0]
    ?.trim();
  if (!isOwnOrigin(headers.origin, publicUrl, [headers.host, forwardedHost]))
    throw new AppError("forbidden", "origin");
  headers["x-forwarded-host"] = new URL(headers.origin).host;
}

/** Routes that take files. Each sets its own limit, with `readBody`. */
const uploadPaths = [/^\/api\/uploads\//];

/** Decides as soon as it can, and leaves the body for the route to read. */
async function bodyIsTooLarge(request: IncomingMessage, pathname: string): Promise<boolean> {
  if (uploadPaths.some((pattern) => pattern.test(pathname))) return false;
  if (!request.headers["transfer-encoding"]) return Number(request.headers["content-length"]) > maxBodyBytes;
  await bufferBeyond(request, maxBodyBytes);
  return request.readableLength > maxBodyBytes;
}

/** Waits until the stream holds its whole body, or more than `size` bytes of it. */
function bufferBeyond(request: IncomingMessage, size: number): Promise<void> {
  return new Promise((resolve) => {
    function check() {
      // Asking for more than is there takes nothing, and makes the stream buffer that much.
      if (!request.complete && request.readableLength <= size) return void request.read(size + 1);
      request.off("readable", check);
      resolve();
    }
    request.on("readable", check);
    check();
  });
}

/** Answers without Next, in the caller's language and form. */
async function refuseRequest(
  error: unknown,
  url: URL | null,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const isPerson = request.headers.accept?.startsWith("text/html");
  const asked = isPerson ? url?.pathname.split("/")[1] : url?.searchParams.get("language");
  const language =
    languageOf(asked) ?? acceptedLanguage(request.headers["accept-language"]) ?? fallbackLanguage;
  const problem = problemResponse(error, language);
  const isMcp = /^\/mcp(\/|$)/.test(url?.pathname ?? "");
  const [type, body] = inCallersForm(await problem.json(), language, { isMcp, isPerson });
  problem.headers.set("content-type", request.headers[actionHeader] ? actionErrorType : type);
  response.writeHead(problem.status, Object.fromEntries(problem.headers)).end(body);
  // The rest is thrown away: hanging up on a client that is still sending would lose the answer.
  request.resume();
}

/** JSON-RPC for an MCP client, a page that needs no other file for a person, and else a problem document. */
function inCallersForm(
  problem: { code: string; detail: string },
  language: Language,
  { isMcp, isPerson }: { isMcp: boolean; isPerson?: boolean },
): [type: string, body: string] {
  if (isMcp) {
    const error = { code: -32000, message: `${problem.code}: ${problem.detail}` };
    return ["application/json", JSON.stringify({ jsonrpc: "2.0", id: null, error })];
  }
  if (isPerson) return ["text/html; charset=utf-8", plainPage(language, problem.detail)];
  return ["application/problem+json", JSON.stringify(problem)];
}
