import type Stripe from "stripe";
import type { Cents } from "@/lib/core/money";
import { checked, idOf, listAll, unixTime } from "./stripe-client";

export interface StripeDispute {
  id: string;
  paymentIntentId: string | null;
  amount: Cents;
  reason: string;
  /** One that is partly won is `lost`, with less `taken` than its `amount`. An appeal opens it again. */
  state: "open" | "won" | "lost";
  /** What has left our balance and not come back, without fees. Nothing for an inquiry, in which the bank only asks. */
  taken: Cents;
}

export async function readDispute(stripe: Stripe, id: string): Promise<StripeDispute> {
  return toDispute(await stripe.v1.disputes.retrieve(id));
}

export async function listDisputes(stripe: Stripe, since: Date): Promise<StripeDispute[]> {
  const list = stripe.v1.disputes.list({ created: { gte: unixTime(since) }, limit: 100 });
  return (await listAll(list)).map(toDispute);
}

/** Any other status, an appeal's included, is open. */
const verdicts = ["won", "lost", "warning_closed", "prevented"];

function toDispute(reply: Stripe.Dispute): StripeDispute {
  const {
    id,
    payment_intent,
    amount,
    reason,
    status,
    balance_transactions: moves,
  } = checked(reply, "dispute");
  const taken = moves.reduce((sum, move) => sum - move.amount, 0);
  // The money can move after the status, with an event of its own. Until then the verdict is not carried out.
  const awaitsMoney =
    (status === "lost" && moves.length === 0) ||
    (status === "won" && taken > 0 && moves.every((move) => move.amount <= 0));
  const verdict = taken > 0 ? "lost" : "won";
  const state = verdicts.includes(status) && !awaitsMoney ? verdict : "open";
  return { id, paymentIntentId: idOf(payment_intent), amount, reason, state, taken };
}
