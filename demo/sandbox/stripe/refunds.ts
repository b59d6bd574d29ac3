import { z } from "zod";
import { moveBalance, recordRefund } from "./balance";
import { isDisputed } from "./disputes";
import {
  type Endpoints,
  endpoint,
  expanded,
  expansions,
  integer,
  list,
  metadata,
  retrieve,
  text,
} from "./endpoint";
import type { Charge, Refund } from "./objects";
import { announce, day, get, newId, type State, StripeError } from "./state";

const creation = z.strictObject({
  charge: text.optional(),
  payment_intent: text.optional(),
  amount: integer.pipe(z.number().min(1)).optional(),
  metadata,
  expand: expansions("refund"),
});

export const refundEndpoints: Endpoints = {
  "POST /v1/refunds": endpoint(creation, (state, { charge, payment_intent, expand, ...params }) => {
    const chargeId = payment_intent ? get(state, "payment_intent", payment_intent).latest_charge : charge;
    if (!chargeId) throw new StripeError("Give `payment_intent` or `charge`.", { code: "parameter_missing" });
    return expanded(state, createRefund(state, get(state, "charge", chargeId), params), expand);
  }),
  "GET /v1/refunds": list("refund", ["charge", "payment_intent"]),
  "GET /v1/refunds/:id": retrieve("refund"),
};

export function createRefund(
  state: State,
  charge: Charge,
  params: Partial<Pick<Refund, "amount" | "metadata">>,
): Refund {
  const left = charge.amount - charge.amount_refunded;
  const { amount = left, metadata = {} } = params;
  if (!charge.paid) throw new StripeError("This payment has no successful charge to refund.");
  if (left === 0)
    throw new StripeError(`Charge ${charge.id} has already been refunded.`, {
      code: "charge_already_refunded",
    });
  if (isDisputed(state, charge))
    throw new StripeError(`Charge ${charge.id} has been charged back.`, { code: "charge_disputed" });
  if (amount > left)
    throw new StripeError(`Only ${left} cents of this charge are left to refund.`, { param: "amount" });
  if (charge.payment_method_details.type !== "card" && state.now() > charge.created + 180 * day)
    throw new StripeError("This payment is more than 180 days old, and can no longer be refunded.");

  const status = firstStatus(state, charge);
  const refund = state.rows.add<Refund>({
    object: "refund",
    id: newId("re"),
    amount,
    charge: charge.id,
    created: state.now(),
    currency: charge.currency,
    metadata,
    payment_intent: charge.payment_intent,
    status: "pending",
  });
  countAsRefunded(state, refund, amount);
  recordRefund(state, refund);
  moveTo(state, refund, status);
  announce(state, "refund.created", refund);
  if (status === "failed") announce(state, "refund.failed", refund);
  return refund;
}

/** Ends a pending refund, or fails one that had succeeded. */
export function settleRefund(state: State, id: string, status: "succeeded" | "failed"): Refund {
  const refund = get(state, "refund", id);
  if (refund.status === "failed" || refund.status === status)
    throw new StripeError(`This refund has already ${refund.status}.`);
  moveTo(state, refund, status);
  announce(state, "refund.updated", refund);
  if (status === "failed") announce(state, "refund.failed", refund);
  return refund;
}

function firstStatus({ conditions }: State, charge: Charge): Refund["status"] {
  if (!conditions.emptyBalance) return conditions.newRefunds;
  return charge.payment_method_details.type === "card" ? "pending" : "failed";
}

function moveTo(state: State, refund: Refund, status: Refund["status"]): void {
  const waitsFor = state.conditions.emptyBalance ? "insufficient_funds" : "processing";
  state.rows.update(refund, { status, pending_reason: status === "pending" ? waitsFor : undefined });
  if (status !== "failed") return;
  state.rows.update(refund, {
    failure_reason: state.conditions.emptyBalance ? "insufficient_funds" : "declined",
  });
  countAsRefunded(state, refund, -refund.amount);
  moveBalance(state, { type: "refund_failure", source: refund.id, amount: refund.amount });
}

function countAsRefunded(state: State, refund: Refund, amount: number): void {
  const charge = get(state, "charge", refund.charge);
  const total = charge.amount_refunded + amount;
  state.rows.update(charge, { amount_refunded: total, refunded: total === charge.amount });
}
