import { parseSetCookieHeader, toCookieOptions } from "better-auth/cookies";
import { cookies, headers } from "next/headers";
import { redirect } from "next/navigation";
import { getLocale } from "next-intl/server";
import { cache } from "react";
import { appContext } from "@/lib/app-context";
import { identify } from "@/lib/auth/sessions";
import type { Actor, UserActor } from "@/lib/core/actor";
import { pagePath } from "@/lib/core/links";

/** Who is asking, in a page, a server action or a route. */
export const currentActor = cache(async (): Promise<Actor> => {
  // Unlike the request's own header, this holds a cookie that an action has just set.
  const cookie = (await cookies()).toString();
  return identify(appContext(), new Headers({ cookie }));
});

/**
 * For a page: a visitor signs in first, and comes back to `path`, given without the language. Every
 * page calls it for itself, as a layout does not run on each navigation.
 */
export async function requireUser(path: string): Promise<UserActor> {
  const [actor, language] = await Promise.all([currentActor(), getLocale()]);
  if (actor.kind === "user") return actor;
  redirect(pagePath(language, "/sign-in", { next: pagePath(language, path) }));
}

/** In a server action: runs work on the session, and hands the cookies that it sets to the browser. */
export async function changeSession(work: (request: Headers) => Promise<Headers>): Promise<void> {
  const answer = await work(new Headers(await headers()));
  const jar = await cookies();
  for (const [name, cookie] of parseSetCookieHeader(answer.get("set-cookie") ?? ""))
    jar.set(name, cookie.value, toCookieOptions(cookie));
}
