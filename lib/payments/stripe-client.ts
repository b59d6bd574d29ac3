import Stripe from "stripe";
import type { Settings } from "@/lib/platform/settings";

export function createStripeClient({
  STRIPE_SECRET_KEY,
  sandboxUrl,
}: Pick<Settings, "STRIPE_SECRET_KEY" | "sandboxUrl">): Stripe {
  // Without a key nothing may leave this machine, not even a request that Stripe would refuse.
  if (!STRIPE_SECRET_KEY) throw new Error("Payments need STRIPE_SECRET_KEY.");
  const sandbox = sandboxUrl ? new URL(sandboxUrl) : undefined;
  return new Stripe(STRIPE_SECRET_KEY, {
    timeout: 10_000,
    maxNetworkRetries: 1,
    telemetry: false,
    ...(sandbox && { host: sandbox.hostname, port: sandbox.port, protocol: "http" }),
  });
}

/** The client takes any JSON without `error` for a success, even a proxy's error page. */
export function checked<Reply extends { object: string; id: string }>(
  reply: Reply,
  object: Reply["object"],
): Reply {
  if (reply.object !== object || !reply.id) throw new Error(`Stripe's reply is not a ${object}.`);
  return reply;
}

export async function listAll<Item>(list: Stripe.ApiListPromise<Item>): Promise<Item[]> {
  if ((await list).object !== "list") throw new Error("Stripe's reply is not a list.");
  const items: Item[] = [];
  for await (const item of list) items.push(item);
  return items;
}

export function idOf(reference: string | { id: string } | null | undefined): string | null {
  return typeof reference === "string" ? reference : (reference?.id ?? null);
}

export const unixTime = (instant: Date) => Math.floor(instant.getTime() / 1000);

/** Stripe's code, if it understood a request and said no. Any other failure leaves the outcome unknown. */
export function declineCode(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  // Not `instanceof`: each route bundle holds its own copy of Stripe's classes.
  const { type, code } = error as Stripe.errors.StripeError;
  return type === "StripeInvalidRequestError" || type === "StripeCardError"
    ? (code ?? "declined")
    : undefined;
}
