import { cookies, headers } from "next/headers";
import type { FormValues } from "@/lib/core/form-state";
import { runningPlatform } from "@/lib/platform/context";
import { driverCookie } from "./driver-key";
import { actionHeader } from "./next-internals";

/** Longer than any hold. */
const daySeconds = 24 * 60 * 60;

const read = async (name: string) => (await cookies()).get(name)?.value;

/** Without `maxAge`, until the browser is closed. */
async function keep(name: string, value: string, maxAge?: number): Promise<void> {
  const secure = runningPlatform().settings.PUBLIC_URL.startsWith("https:");
  (await cookies()).set(name, value, { httpOnly: true, sameSite: "lax", secure, maxAge });
}

/** Tells which hold is this browser's. It is set by the first checkout, and used for nothing else. */
export const readBrowserId = () => read("oprit_checkout");
export const keepBrowserId = (id: string) => keep("oprit_checkout", id, daySeconds);

/** Tells how this browser's last checkout ended, once the hold has stopped naming the browser. */
export const readCheckoutToken = () => read("oprit_payment");
export const keepCheckoutToken = (token: string) => keep("oprit_payment", token, daySeconds);

/** Set by the link in an offer of another spot. */
export const readDriverKey = () => read(driverCookie);

const typedFields = ["email", "plate", "phone"] as const;

type TypedDetails = Partial<Record<(typeof typedFields)[number], string>>;

/** What `RememberedFields` does for a browser with JavaScript, which therefore gets no such cookie. */
export async function keepTypedDetails(values: FormValues): Promise<void> {
  if ((await headers()).has(actionHeader)) return void (await cookies()).delete("oprit_details");
  const typed = typedFields.map((name) => [name, String(values[name] ?? "").slice(0, 254)]);
  await keep("oprit_details", String(new URLSearchParams(typed)));
}

export async function readTypedDetails(): Promise<TypedDetails> {
  return Object.fromEntries(new URLSearchParams(await read("oprit_details")));
}
