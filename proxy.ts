import { type NextRequest, NextResponse } from "next/server";
import createMiddleware from "next-intl/middleware";
import { fallbackLanguage, languages } from "@/lib/core/language";
import { isMissingSpot } from "@/lib/web/is-missing-spot";

/** Sends a path without a language to the browser's language, with its query. */
const chooseLanguage = createMiddleware({
  locales: languages,
  defaultLocale: fallbackLanguage,
  localeCookie: false,
  alternateLinks: false,
});

export default async function proxy(request: NextRequest) {
  const response = chooseLanguage(request);
  // A page can set a 404 only through `notFound()`, whose HTML is blank until scripts run.
  const isMissing =
    response.ok && request.method !== "POST" && (await isMissingSpot(request.nextUrl.pathname));
  return isMissing ? new NextResponse(null, { status: 404, headers: response.headers }) : response;
}

export const config = {
  // Everything but the doors for programs, as whole segments, and files at the root such as robots.txt.
  matcher: "/((?!(?:api|mcp|photos|_next|\\.well-known)(?:/|$)|(?!(?:nl|fr|de|en)/).*\\.).*)",
};
