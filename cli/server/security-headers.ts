import type { IncomingMessage, ServerResponse } from "node:http";
import { randomSecret } from "@/lib/platform/ids-and-secrets";
import type { Settings } from "@/lib/platform/settings";

/** These serve no page of the site. The widget, under /mcp, sends a stricter policy of its own. */
export const notPages = /^\/(_next|photos|mcp|api)(\/|$)/;

export function setSecurityHeaders(
  settings: Settings,
  pathname: string,
  request: IncomingMessage,
  response: ServerResponse,
): void {
  response.setHeader("x-content-type-options", "nosniff");
  if (settings.PUBLIC_URL.startsWith("https:"))
    response.setHeader("strict-transport-security", "max-age=31536000");
  if (notPages.test(pathname)) return;

  const policy = pagePolicy(settings, randomSecret());
  // Next takes the nonce for its scripts from this header of the request.
  request.headers["content-security-policy"] = policy;
  response.setHeader("content-security-policy", policy);
  response.setHeader("referrer-policy", "strict-origin-when-cross-origin");
  response.setHeader("permissions-policy", "camera=(), microphone=(), geolocation=(self)");
}

/** There is no `form-action`: browsers also hold it against the redirect to Stripe or to an OAuth client. */
function pagePolicy({ PUBLIC_URL, PHOTO_CDN_URL, MAP_STYLE_URL }: Settings, nonce: string): string {
  // A map style names further hosts for its tiles, fonts and sprites.
  const mapSources = MAP_STYLE_URL ? [new URL(MAP_STYLE_URL).origin, "https:"] : [];
  const photoOrigin = new URL(PHOTO_CDN_URL ?? PUBLIC_URL).origin;
  const forReactTools = process.env.NODE_ENV === "development" ? ["'unsafe-eval'"] : [];
  const sources = {
    "default-src": ["'self'"],
    "script-src": ["'self'", `'nonce-${nonce}'`, ...forReactTools],
    "style-src": ["'self'", "'unsafe-inline'"],
    "img-src": ["'self'", "data:", "blob:", photoOrigin, ...mapSources],
    // A pass fetches its photos, to show them offline.
    "connect-src": ["'self'", photoOrigin, ...mapSources],
    "worker-src": ["'self'", "blob:"],
    "object-src": ["'none'"],
    "base-uri": ["'none'"],
    "frame-ancestors": ["'none'"],
  };
  return Object.entries(sources)
    .map(([directive, allowed]) => [directive, ...allowed].join(" "))
    .join("; ");
}
