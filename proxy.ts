import type { NextRequest } from "next/server";
import createMiddleware from "next-intl/middleware";
import { fallbackLanguage, languages } from "@/lib/core/language";
import { keepDriverKey } from "@/lib/web/driver-key";

/** Sends a path without a language to the browser's language, with its query. */
const addLanguage = createMiddleware({
  locales: languages,
  defaultLocale: fallbackLanguage,
  localeCookie: false,
  alternateLinks: false,
});

export default function proxy(request: NextRequest) {
  return keepDriverKey(request) ?? addLanguage(request);
}

export const config = {
  matcher: [
    // Everything but pages that have their language, the entry points for programs, and files such as robots.txt.
    "/((?!(?:nl|fr|de|en|api|mcp|photos|_next|\\.well-known)(?:/|$)|.*\\.).*)",
    { source: "/:language(nl|fr|de|en)/:path*", has: [{ type: "query", key: "driver" }] },
  ],
};
