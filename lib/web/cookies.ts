import { cookies } from "next/headers";
import { runningPlatform } from "@/lib/platform/context";
import type { CookieName } from "@/lib/platform/cookie-name";

export const readCookie = async (name: CookieName) => (await cookies()).get(name)?.value;

/** Without `maxAge`, until the browser is closed. */
export async function keepCookie(name: CookieName, value: string, maxAge?: number): Promise<void> {
  const secure = runningPlatform().settings.PUBLIC_URL.startsWith("https:");
  (await cookies()).set(name, value, { httpOnly: true, sameSite: "lax", secure, maxAge });
}

export const dropCookie = async (name: CookieName) => void (await cookies()).delete(name);
