import type Stripe from "stripe";
import type { Cents } from "@/lib/core/money";
import { asDecline, checked, type Decline, idOf, listAll, unixTime } from "./stripe-client";

export interface RefundRequest {
  /** Our name for this attempt, by which it is found again after Stripe has forgotten the idempotency key. */
  tag: string;
  paymentIntentId: string;
  amount: Cents;
}

export interface StripeRefund {
  id: string;
  /** Absent from a refund that was made in Stripe's dashboard. */
  tag: string | undefined;
  paymentIntentId: string | null;
  amount: Cents;
  state: "pending" | "succeeded" | "failed";
  /** Why it failed, or why it will stay pending until someone acts. */
  failure: string | null;
}

/** Throws when the outcome is unknown. */
export async function createRefund(
  stripe: Stripe,
  { tag, paymentIntentId, amount }: RefundRequest,
): Promise<StripeRefund | Decline> {
  try {
    const refund = await stripe.v1.refunds.create(
      { payment_intent: paymentIntentId, amount, metadata: { refund_tag: tag } },
      { idempotencyKey: `refund-${tag}-${amount}` },
    );
    return toRefund(refund);
  } catch (error) {
    return asDecline(error);
  }
}

export async function readRefund(stripe: Stripe, id: string): Promise<StripeRefund> {
  return toRefund(await stripe.v1.refunds.retrieve(id));
}

export async function listRefunds(
  stripe: Stripe,
  filter: { paymentIntentId: string } | { since: Date },
): Promise<StripeRefund[]> {
  const query =
    "since" in filter
      ? { created: { gte: unixTime(filter.since) } }
      : { payment_intent: filter.paymentIntentId };
  return (await listAll(stripe.v1.refunds.list({ ...query, limit: 100 }))).map(toRefund);
}

const finalStates: Record<string, StripeRefund["state"]> = {
  succeeded: "succeeded",
  failed: "failed",
  canceled: "failed",
};

function toRefund(reply: Stripe.Refund): StripeRefund {
  const refund = checked(reply, "refund");
  const state = finalStates[refund.status ?? ""] ?? "pending";
  const stall =
    state === "pending" && refund.pending_reason === "insufficient_funds" ? "balance_insufficient" : null;
  return {
    id: refund.id,
    tag: refund.metadata?.refund_tag,
    paymentIntentId: idOf(refund.payment_intent),
    amount: refund.amount,
    state,
    failure: state === "failed" ? (refund.failure_reason ?? refund.status) : stall,
  };
}
