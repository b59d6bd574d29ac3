import type Stripe from "stripe";
import type { Cents } from "@/lib/core/money";
import { checked, idOf, listAll, unixTime } from "./stripe-client";

export interface StripeDispute {
  id: string;
  paymentIntentId: string | null;
  amount: Cents;
  reason: string;
  state: "open" | "won" | "lost";
  /** False for an inquiry, in which the bank only asks questions. */
  withdrawn: boolean;
}

export async function readDispute(stripe: Stripe, id: string): Promise<StripeDispute> {
  return toDispute(await stripe.v1.disputes.retrieve(id));
}

export async function listDisputes(stripe: Stripe, since: Date): Promise<StripeDispute[]> {
  const list = stripe.v1.disputes.list({ created: { gte: unixTime(since) }, limit: 100 });
  return (await listAll(list)).map(toDispute);
}

const finalStates: Record<string, StripeDispute["state"]> = {
  won: "won",
  warning_closed: "won",
  prevented: "won",
  lost: "lost",
};

function toDispute(reply: Stripe.Dispute): StripeDispute {
  const { id, payment_intent, amount, reason, status } = checked(reply, "dispute");
  return {
    id,
    paymentIntentId: idOf(payment_intent),
    amount,
    reason,
    state: finalStates[status] ?? "open",
    withdrawn: !status.startsWith("warning_") && status !== "prevented",
  };
}
