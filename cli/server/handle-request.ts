import { randomUUID } from "node:crypto";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import proxyAddress from "proxy-addr";
import { AppError } from "@/lib/core/app-error";
import type { Platform } from "@/lib/platform/context";
import { currentRequest, type Logger } from "@/lib/platform/log";
import { maxBodyBytes } from "@/lib/web/api";
import { clientAddressHeader } from "@/lib/web/client-address";
import { currentResponse } from "@/lib/web/page-status";
import { bodyIsTooLarge } from "./body-limit";
import { checkFormOrigin } from "./check-form-origin";
import { checkMethod } from "./check-method";
import { limitVisitor } from "./limit-visitor";
import { refuseRequest } from "./refuse-request";
import { notPages, setSecurityHeaders } from "./security-headers";

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const needsNoDatabase = /^\/(_next|photos|api\/health\/live)(\/|$)/;

/** No caller on the open internet has one of these addresses. The last is a cloud's or a VPN's shared range. */
const nearbyProxies = ["loopback", "linklocal", "uniquelocal", "100.64.0.0/10"];

/** What holds for every door, before Next sees the request: its address, limits, headers and line in the log. */
export function requestHandler(platform: Platform, handle: Handler): RequestListener {
  const { settings, log } = platform;
  const trusted = proxyAddress.compile(settings.TRUSTED_PROXIES ?? nearbyProxies);

  async function admit(request: IncomingMessage, response: ServerResponse, requestId: string) {
    const url = URL.parse(request.url ?? "", settings.PUBLIC_URL);
    const pathname = url?.pathname ?? "";
    const address = proxyAddress(request, trusted);
    request.headers[clientAddressHeader] = address;
    response.setHeader("x-request-id", requestId);
    logWhenAnswered(log, response, { requestId, method: request.method, path: withoutSecrets(pathname) });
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
    } catch (error) {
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
