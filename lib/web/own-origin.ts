import { AppError } from "@/lib/core/app-error";
import { runningPlatform } from "@/lib/platform/context";

/** Whether a page of ours sent the request: one at `PUBLIC_URL`, or at a host that the request was sent to. */
export function isOwnOrigin(
  origin: string | null,
  publicUrl: string,
  sentTo: (string | null | undefined)[],
): boolean {
  const host = URL.parse(origin ?? "")?.host;
  return Boolean(host) && [new URL(publicUrl).host, ...sentTo].includes(host);
}

/** For a route that acts on the session's cookie. The HTTP server makes this check for forms only. */
export function requireOwnOrigin({ headers }: Request): void {
  if (!isOwnOrigin(headers.get("origin"), runningPlatform().settings.PUBLIC_URL, [headers.get("host")]))
    throw new AppError("forbidden", "origin");
}
