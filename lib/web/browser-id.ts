import { cookies } from "next/headers";
import { runningPlatform } from "@/lib/platform/context";

const cookieName = "oprit_checkout";

/** Longer than any hold. */
const cookieSeconds = 24 * 60 * 60;

/** Tells which hold is this browser's. It is set by the first checkout, and used for nothing else. */
export async function readBrowserId(): Promise<string | undefined> {
  return (await cookies()).get(cookieName)?.value;
}

export async function keepBrowserId(id: string): Promise<void> {
  const secure = runningPlatform().settings.PUBLIC_URL.startsWith("https:");
  (await cookies()).set(cookieName, id, { httpOnly: true, sameSite: "lax", secure, maxAge: cookieSeconds });
}
