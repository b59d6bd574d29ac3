const here = "https://oprit.invalid";

/** A path on this site to go on to after signing in. Anything that could lead elsewhere is dropped. */
export function safeReturnPath(given: unknown): string | undefined {
  if (typeof given !== "string" || !given.startsWith("/") || given.length > 2000) return undefined;
  const url = URL.parse(given, here);
  // `/.//example.com` stays on this site once, and leaves it when the browser reads the result.
  return url?.origin === here && !url.pathname.startsWith("//") ? url.pathname + url.search : undefined;
}
