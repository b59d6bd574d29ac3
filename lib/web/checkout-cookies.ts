import { headers } from "next/headers";
import type { FormValues } from "@/lib/core/form-state";
import { dropCookie, keepCookie, readCookie } from "./cookies";
import { driverCookie } from "./driver-key";
import { actionHeader } from "./next-internals";

/** Longer than any hold. */
const daySeconds = 24 * 60 * 60;

/** Tells which hold is this browser's. It is set by the first checkout, and used for nothing else. */
export const readBrowserId = () => readCookie("oprit_checkout");
export const keepBrowserId = (id: string) => keepCookie("oprit_checkout", id, daySeconds);

/** Tells how this browser's last checkout ended, once the hold has stopped naming the browser. */
export const readCheckoutToken = () => readCookie("oprit_payment");
export const keepCheckoutToken = (token: string) => keepCookie("oprit_payment", token, daySeconds);

/** Set by the link in an offer of another spot. */
export const readDriverKey = () => readCookie(driverCookie);

const typedFields = ["email", "plate", "phone"] as const;

type TypedDetails = Partial<Record<(typeof typedFields)[number], string>>;

/** What `RememberedFields` does for a browser with JavaScript, which therefore gets no such cookie. */
export async function keepTypedDetails(values: FormValues): Promise<void> {
  if ((await headers()).has(actionHeader)) return dropCookie("oprit_details");
  const typed = typedFields.map((name) => [name, String(values[name] ?? "").slice(0, 254)]);
  await keepCookie("oprit_details", String(new URLSearchParams(typed)));
}

export async function readTypedDetails(): Promise<TypedDetails> {
  return Object.fromEntries(new URLSearchParams(await readCookie("oprit_details")));
}
