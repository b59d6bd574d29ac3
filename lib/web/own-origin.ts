import { Refusal } from "@/lib/core/refusal";
import { runningPlatform } from "@/lib/platform/context";

/** For a route that acts on the session's cookie. Next makes this check for server actions only. */
export function requireOwnOrigin({ headers }: Request): void {
  const host = URL.parse(headers.get("origin") ?? "")?.host;
  const ours = [headers.get("host"), new URL(runningPlatform().settings.PUBLIC_URL).host];
  if (!host || !ours.includes(host)) throw new Refusal("forbidden", "origin");
}
