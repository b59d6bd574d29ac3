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

/** Stripe understood a request and said no. */
export interface Decline {
  /** Its code. */
  declined: string;
  /** Its own words, for the operator. */
  said: string;
}

// Not `instanceof`: each route bundle holds its own copy of Stripe's classes.
export const asStripeError = (error: unknown): Partial<Stripe.errors.StripeError> =>
  error instanceof Error ? error : {};

/** Throws any other failure on, as it leaves the outcome unknown. */
export function asDecline(error: unknown): Decline {
  const { type, code = "declined" } = asStripeError(error);
  if (type !== "StripeInvalidRequestError" && type !== "StripeCardError") throw error;
  return { declined: code, said: whatStripeSaid(error) };
}

/** Also a wrong key, which no second try will mend. */
export const isRefusedByStripe = (error: unknown) =>
  [400, 401, 403].includes(asStripeError(error).statusCode ?? 0);

/** With the id by which Stripe's dashboard and its support find the request. */
export function whatStripeSaid(error: unknown): string {
  const { message = "", param, requestId } = asStripeError(error);
  const references = [param, requestId].filter(Boolean).join(", ");
  // Its sentence about a wrong key repeats part of that key.
  return message.replace(/\b[sr]k_\S+/g, "…") + (references && ` (${references})`);
}
