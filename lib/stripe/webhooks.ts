import type Stripe from "stripe";
import { AppError } from "@/lib/core/app-error";
import { isOffSession } from "./saved-methods";

export interface Webhook {
  body: string;
  signature: string | null;
}

/** Events repeat and arrive in any order, so all that we take from one is which object to read again. */
export interface ChangedObject {
  /** A `charge` is of a saved method, and is named by its PaymentIntent. */
  kind: "session" | "charge" | "mandate" | "refund" | "dispute";
  id: string;
}

/** The events that a webhook endpoint must send. */
export const webhookEvents = [
  "checkout.session.completed",
  "checkout.session.expired",
  "checkout.session.async_payment_succeeded",
  "checkout.session.async_payment_failed",
  "payment_intent.processing",
  "payment_intent.succeeded",
  "payment_intent.payment_failed",
  "mandate.updated",
  "refund.created",
  "refund.updated",
  "refund.failed",
  "charge.dispute.created",
  "charge.dispute.updated",
  "charge.dispute.closed",
  "charge.dispute.funds_withdrawn",
  "charge.dispute.funds_reinstated",
] as const satisfies Stripe.Event["type"][];

const kinds: Record<string, ChangedObject["kind"]> = {
  "checkout.session": "session",
  payment_intent: "charge",
  mandate: "mandate",
  refund: "refund",
  dispute: "dispute",
};

export function readWebhook(
  stripe: Stripe,
  { body, signature }: Webhook,
  { secret = "", now }: { secret: string | undefined; now: Date },
): ChangedObject | undefined {
  let event: Stripe.Event;
  try {
    event = stripe.webhooks.constructEvent(
      body,
      signature ?? "",
      secret,
      undefined,
      undefined,
      now.getTime(),
    );
  } catch {
    throw new AppError("forbidden", "signature");
  }
  const { object, id } = event.data.object as { object: string; id: string };
  if (object === "payment_intent" && !isOffSession(event.data.object as Stripe.PaymentIntent))
    return undefined;
  const kind = kinds[object];
  return kind && webhookEvents.some((type) => type === event.type) ? { kind, id } : undefined;
}
