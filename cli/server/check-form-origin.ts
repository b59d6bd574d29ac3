import type { IncomingMessage } from "node:http";
import { AppError } from "@/lib/core/app-error";
import { isOwnOrigin } from "@/lib/web/own-origin";

/**
 * Next runs a form's action only if `Origin` names the host that the request was sent to, which a proxy
 * may have replaced by Oprit's inner address. So the origin is judged here, and Next is told that host.
 */
export function checkFormOrigin({ method, headers }: IncomingMessage, publicUrl: string): void {
  if (method !== "POST" || !headers.origin) return;
  const forwardedHost = String(headers["x-forwarded-host"] ?? "")
    .split(",")[0]
    ?.trim();
  if (!isOwnOrigin(headers.origin, publicUrl, [headers.host, forwardedHost]))
    throw new AppError("forbidden", "origin");
  headers["x-forwarded-host"] = new URL(headers.origin).host;
}
