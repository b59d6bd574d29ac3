import type Stripe from "stripe";
import { type Cents, totalOf } from "@/lib/core/money";
import { checked, idOf, unixTime } from "./stripe-client";

export interface BalanceTransaction {
  id: string;
  /** Stripe's own word for it. */
  type: string;
  /** `payment` is a charge, or its refund, dispute or transfer. `fee` is one that stands by itself. */
  purpose: "payment" | "fee" | "own_payout" | "top_up" | "other";
  /** The balance moves by `amount` less `fee`. */
  amount: Cents;
  fee: Cents;
  createdAt: Date;
  /** Whichever of the two its source names. */
  paymentId: string | undefined;
  paymentIntentId: string | null;
  /** Stripe counts a debit in the balance before the payer's bank has answered. */
  awaitsBank: boolean;
}

/** In euros, available plus pending. */
export async function readBalance(stripe: Stripe): Promise<Cents> {
  const { object, available, pending } = await stripe.v1.balance.retrieve();
  if (object !== "balance") throw new Error("Stripe's reply is not a balance.");
  return totalOf([...available, ...pending].filter(({ currency }) => currency === "eur"));
}

/** One page of what moved that balance, newest first. `next` is the `after` of the page that follows, if any does. */
export async function listBalanceTransactions(
  stripe: Stripe,
  { since, after }: { since: Date; after?: string },
): Promise<{ transactions: BalanceTransaction[]; next: string | undefined }> {
  const { object, data, has_more } = await stripe.v1.balanceTransactions.list({
    created: { gte: Math.max(0, unixTime(since)) },
    currency: "eur",
    expand: ["data.source"],
    limit: 100,
    starting_after: after,
  });
  if (object !== "list") throw new Error("Stripe's reply is not a list.");
  return {
    // Reserves and Issuing have balances of their own.
    transactions: data.filter(({ balance_type }) => balance_type === "payments").map(toTransaction),
    next: has_more ? data.at(-1)?.id : undefined,
  };
}

const purposes: Partial<Record<Stripe.BalanceTransaction.Type, BalanceTransaction["purpose"]>> = {
  stripe_fee: "fee",
  stripe_fx_fee: "fee",
  tax_fee: "fee",
  payout: "own_payout",
  payout_cancel: "own_payout",
  payout_failure: "own_payout",
  topup: "top_up",
  topup_reversal: "top_up",
};

function toTransaction(reply: Stripe.BalanceTransaction): BalanceTransaction {
  const { id, type, amount, fee, created, reporting_category } = checked(reply, "balance_transaction");
  const source = typeof reply.source === "object" ? reply.source : null;
  const isOfPayment = ["charge", "refund", "dispute", "transfer"].includes(source?.object ?? "");
  const purpose = reporting_category === "fee" ? "fee" : purposes[type];
  const hasOurMark = source?.object === "charge" || source?.object === "transfer";
  return {
    id,
    type,
    purpose: purpose ?? (isOfPayment ? "payment" : "other"),
    amount,
    fee,
    createdAt: new Date(created * 1000),
    paymentId: hasOurMark ? source.metadata.payment_id : undefined,
    paymentIntentId: source && "payment_intent" in source ? idOf(source.payment_intent) : null,
    awaitsBank: source?.object === "charge" && source.status === "pending",
  };
}
