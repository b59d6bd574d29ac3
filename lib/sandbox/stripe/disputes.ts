import { type Endpoints, list, retrieve } from "./endpoint";
import type { Charge, Dispute } from "./objects";
import { announce, get, newId, type State } from "./state";
import { StripeError } from "./stripe-error";

export const disputeEndpoints: Endpoints = {
  "GET /v1/disputes": list("dispute", ["charge", "payment_intent"]),
  "GET /v1/disputes/:id": retrieve("dispute"),
};

export function openDispute(state: State, charge: Charge): Dispute {
  if (!charge.paid || charge.refunded || charge.disputed)
    throw new StripeError("This charge cannot be disputed.");
  state.rows.update(charge, { disputed: true });
  const dispute = state.rows.add<Dispute>({
    object: "dispute",
    id: newId("du"),
    amount: charge.amount - charge.amount_refunded,
    charge: charge.id,
    created: state.now(),
    currency: charge.currency,
    is_charge_refundable: false,
    livemode: false,
    metadata: {},
    payment_intent: charge.payment_intent,
    reason: "product_not_received",
    status: "needs_response",
  });
  announce(state, "charge.dispute.created", dispute);
  return dispute;
}

export function closeDispute(state: State, id: string, status: "won" | "lost"): Dispute {
  const dispute = get(state, "dispute", id);
  if (dispute.status !== "needs_response") throw new StripeError("This dispute is already closed.");
  state.rows.update(dispute, { status, is_charge_refundable: status === "won" });
  announce(state, "charge.dispute.closed", dispute);
  return dispute;
}

/** Whether the payer's bank holds the money. A charge stays marked `disputed` after a win. */
export function isDisputed({ rows }: State, charge: Charge): boolean {
  return (
    charge.disputed &&
    rows.all("dispute").some((dispute) => dispute.charge === charge.id && dispute.status !== "won")
  );
}
