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
  // Everything but the entry points for programs, as whole segments, and files at the root such as robots.txt.
  matcher: "/((?!(?:api|mcp|photos|_next|\\.well-known)(?:/|$)|(?!(?:nl|fr|de|en)/).*\\.).*)",
};
