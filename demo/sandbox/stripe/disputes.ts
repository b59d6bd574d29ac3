import { fees, recordDispute } from "./balance";
import { type Endpoints, list, retrieve } from "./endpoint";
import type { Charge, Dispute } from "./objects";
import { endMandate } from "./saved-methods";
import { announce, get, newId, type State, StripeError, shown } from "./state";

export const disputeEndpoints: Endpoints = {
  "GET /v1/disputes": list("dispute", ["charge", "payment_intent"]),
  "GET /v1/disputes/:id": retrieve("dispute"),
};

/** Of what was not refunded, unless the bank names another `amount`. A debit's is lost at once, for good. */
export function openDispute(
  state: State,
  charge: Charge,
  amount = charge.amount - charge.amount_refunded,
): Dispute {
  if (!charge.paid || charge.refunded || charge.disputed)
    throw new StripeError("This charge cannot be disputed.");
  state.rows.update(charge, { disputed: true });
  const debited = debitedMethod(state, charge);
  const dispute = state.rows.add<Dispute>({
    object: "dispute",
    id: newId("du"),
    amount,
    balance_transactions: [],
    charge: charge.id,
    created: state.now(),
    currency: charge.currency,
    is_charge_refundable: false,
    livemode: false,
    metadata: {},
    payment_intent: charge.payment_intent,
    reason: debited ? "general" : "product_not_received",
    status: debited ? "lost" : "needs_response",
  });
  announce(state, "charge.dispute.created", dispute);
  leaveWithBank(state, dispute, dispute.amount);
  if (debited) {
    announce(state, "charge.dispute.closed", dispute);
    endMandate(state, debited);
  }
  return dispute;
}

const debitedMethod = ({ rows }: State, { payment_method = "", payment_method_details }: Charge) =>
  payment_method_details.type === "sepa_debit" ? rows.find("payment_method", payment_method) : undefined;

/** A bank that finds for the payer still returns what she had been refunded: "partly won", with the status `lost`. */
export function closeDispute(state: State, id: string, status: "won" | "lost"): Dispute {
  const dispute = get(state, "dispute", id);
  if (dispute.status === "won" || dispute.status === "lost")
    throw new StripeError("This dispute is already closed.");
  const charge = get(state, "charge", dispute.charge);
  state.rows.update(dispute, { status, is_charge_refundable: status === "won" });
  announce(state, "charge.dispute.closed", dispute);
  const unrefunded = charge.amount - charge.amount_refunded;
  leaveWithBank(state, dispute, status === "won" ? 0 : Math.min(takenBy(dispute), unrefunded));
  return dispute;
}

export function appealDispute(state: State, id: string): Dispute {
  const dispute = get(state, "dispute", id);
  if (dispute.status !== "lost") throw new StripeError("Only a lost dispute can be appealed.");
  if (debitedMethod(state, get(state, "charge", dispute.charge)))
    throw new StripeError("The dispute of a debit cannot be appealed.");
  state.rows.update(dispute, { status: "appeal_under_review" });
  announce(state, "charge.dispute.updated", dispute);
  return dispute;
}

const takenBy = (dispute: Dispute) =>
  dispute.balance_transactions.reduce((sum, { amount }) => sum - amount, 0);

function leaveWithBank(state: State, dispute: Dispute, taken: number): void {
  const amount = takenBy(dispute) - taken;
  if (amount === 0) return;
  const movements = dispute.balance_transactions;
  const charged = movements.reduce((sum, { id }) => sum + get(state, "balance_transaction", id).fee, 0);
  // Only a whole win returns the fee.
  const returned = taken === 0 ? charged : 0;
  const fee = (movements.length === 0 ? fees.dispute : 0) - returned;
  const movement = shown(recordDispute(state, dispute, { amount, fee }));
  state.rows.update(dispute, { balance_transactions: [...movements, movement] });
  announce(state, `charge.dispute.funds_${amount < 0 ? "withdrawn" : "reinstated"}`, dispute);
}

/** Whether the payer's bank holds the money. A charge stays marked `disputed` after a win. */
export function isDisputed({ rows }: State, charge: Charge): boolean {
  return charge.disputed && rows.where("dispute", "charge", charge.id).some(({ status }) => status !== "won");
}
