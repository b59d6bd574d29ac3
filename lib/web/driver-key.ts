import { type NextRequest, NextResponse } from "next/server";
import { driverKeyName } from "@/lib/core/links";
import { runningPlatform } from "@/lib/platform/context";

export const driverCookie = "oprit_driver";
const cookieSeconds = 2 * 60 * 60;

/** Moves the key to a driver's details out of the address, which she may share, and into a cookie. */
export function keepDriverKey(request: NextRequest): NextResponse | undefined {
  const url = request.nextUrl.clone();
  const key = url.searchParams.get(driverKeyName);
  if (key === null) return undefined;
  url.searchParams.delete(driverKeyName);
  const response = NextResponse.redirect(url);
  const secure = runningPlatform().settings.PUBLIC_URL.startsWith("https:");
  response.cookies.set(driverCookie, key, { httpOnly: true, sameSite: "lax", secure, maxAge: cookieSeconds });
  return response;
}
