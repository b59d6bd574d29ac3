import { type Endpoints, list, retrieve } from "./endpoint";
import type { Charge, Session } from "./objects";
import { openSession } from "./sessions";
import { announce, get, newId, type State, StripeError } from "./state";

export const paymentEndpoints: Endpoints = {
  "GET /v1/payment_intents": list("payment_intent", []),
  "GET /v1/payment_intents/:id": retrieve("payment_intent"),
  "GET /v1/charges": list("charge", ["payment_intent", "transfer_group"]),
  "GET /v1/charges/:id": retrieve("charge"),
};

export function pay(state: State, sessionId: string, method?: string): Session {
  const session = startPayment(state, sessionId, method);
  collect(state, session);
  announce(state, "checkout.session.completed", session);
  return session;
}

/** The payer is done, but her bank has yet to answer. */
export function completeUnpaid(state: State, sessionId: string): Session {
  const session = startPayment(state, sessionId);
  announce(state, "checkout.session.completed", session);
  return session;
}

export function settlePayment(state: State, sessionId: string, outcome: "succeeded" | "failed"): Session {
  const session = get(state, "checkout.session", sessionId);
  const charge = chargeOf(state, sessionId);
  if (charge.status !== "pending") throw new StripeError(`This payment has already ${charge.status}.`);
  if (outcome === "succeeded") collect(state, session);
  else {
    state.rows.update(charge, { status: "failed" });
    state.rows.update(get(state, "payment_intent", charge.payment_intent), {
      status: "requires_payment_method",
    });
  }
  announce(state, `checkout.session.async_payment_${outcome}`, session);
  return session;
}

/** The charge behind the id of a Checkout Session, a PaymentIntent or a Charge. */
export function chargeOf(state: State, id: string): Charge {
  const intentId = state.rows.find("checkout.session", id)?.payment_intent ?? id;
  return get(state, "charge", state.rows.find("payment_intent", intentId)?.latest_charge ?? id);
}

function startPayment(state: State, sessionId: string, method?: string): Session {
  const session = openSession(state, sessionId);
  const type = session.payment_method_types.find((offered) => offered === (method ?? offered));
  if (!type) throw new StripeError(`This Checkout Session does not offer ${method}.`);
  const shared = {
    ...session.hidden.intent,
    amount: session.amount_total,
    currency: "eur",
    created: state.now(),
    livemode: false,
  };
  const intent = state.rows.add({
    ...shared,
    object: "payment_intent",
    id: newId("pi"),
    amount_received: 0,
    latest_charge: newId("ch"),
    status: "processing",
  });
  state.rows.add({
    ...shared,
    object: "charge",
    id: intent.latest_charge,
    amount_captured: 0,
    amount_refunded: 0,
    captured: false,
    disputed: false,
    paid: false,
    payment_intent: intent.id,
    payment_method_details: { type },
    refunded: false,
    status: "pending",
  });
  return state.rows.update(session, { status: "complete", payment_intent: intent.id, url: null });
}

function collect(state: State, session: Session): void {
  const charge = chargeOf(state, session.id);
  const intent = get(state, "payment_intent", charge.payment_intent);
  state.rows.update(charge, {
    status: "succeeded",
    paid: true,
    captured: true,
    amount_captured: charge.amount,
  });
  state.rows.update(intent, { status: "succeeded", amount_received: intent.amount });
  state.rows.update(session, { payment_status: "paid" });
}
