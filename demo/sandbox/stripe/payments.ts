import { isDebit, recordCharge, recordFailedDebit } from "./balance";
import { type Endpoints, list, retrieve } from "./endpoint";
import type { Charge, PaymentIntent, Session } from "./objects";
import { createCustomer, lastDigits, saveMethod } from "./saved-methods";
import { openSession } from "./sessions";
import { announce, get, newId, type State, StripeError } from "./state";

export const paymentEndpoints: Endpoints = {
  "GET /v1/payment_intents": list("payment_intent", ["customer"]),
  "GET /v1/payment_intents/:id": retrieve("payment_intent"),
  "GET /v1/charges": list("charge", ["payment_intent", "transfer_group"]),
  "GET /v1/charges/:id": retrieve("charge"),
};

export function pay(state: State, sessionId: string, method?: string): Session {
  const session = startPayment(state, sessionId, method);
  collectSession(state, session);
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
  if (outcome === "succeeded") collectSession(state, session);
  else refuse(state, charge, { type: "card_error", code: "payment_intent_payment_attempt_failed" });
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
  const { payer, details } = session.hidden.intent.setup_future_usage
    ? saveFor(state, session, type)
    : { payer: {}, details: {} };
  const charge = openIntent(
    state,
    { ...session.hidden.intent, ...payer, amount: session.amount_total },
    { type, ...details },
  );
  return state.rows.update(session, { status: "complete", payment_intent: charge.payment_intent, url: null });
}

function saveFor(state: State, session: Session, type: string) {
  const customer = createCustomer(state, session.customer_email);
  const saved = saveMethod(state, customer, type === "card" ? "card" : "sepa_debit");
  if (type === "card")
    return {
      payer: { customer: customer.id, payment_method: saved.id },
      details: { card: { last4: lastDigits.card } },
    };
  const generated = {
    generated_sepa_debit: saved.id,
    generated_sepa_debit_mandate: saved.hidden.mandate,
    iban_last4: lastDigits.sepa_debit,
  };
  // What she paid with works once, and cannot be charged again.
  return { payer: { customer: customer.id, payment_method: newId("pm") }, details: { [type]: generated } };
}

function collectSession(state: State, session: Session): void {
  collect(state, chargeOf(state, session.id));
  state.rows.update(session, { payment_status: "paid" });
}

type NewIntent = Pick<
  PaymentIntent,
  "amount" | "customer" | "metadata" | "payment_method" | "setup_future_usage" | "transfer_group"
>;

/** A PaymentIntent with its charge, which the bank has yet to answer. */
export function openIntent(
  state: State,
  { setup_future_usage, ...asked }: NewIntent,
  details: Charge["payment_method_details"],
): Charge {
  const shared = { ...asked, currency: "eur", created: state.now(), livemode: false };
  const intent = state.rows.add({
    ...shared,
    object: "payment_intent",
    id: newId("pi"),
    amount_received: 0,
    latest_charge: newId("ch"),
    setup_future_usage,
    status: "processing",
  });
  const charge = state.rows.add<Charge>({
    ...shared,
    object: "charge",
    id: intent.latest_charge,
    amount_captured: 0,
    amount_refunded: 0,
    captured: false,
    disputed: false,
    paid: false,
    payment_intent: intent.id,
    payment_method_details: details,
    refunded: false,
    status: "pending",
  });
  if (isDebit(charge)) recordCharge(state, charge);
  return charge;
}

export function collect(state: State, charge: Charge): PaymentIntent {
  const intent = get(state, "payment_intent", charge.payment_intent);
  state.rows.update(charge, {
    status: "succeeded",
    paid: true,
    captured: true,
    amount_captured: charge.amount,
  });
  if (!isDebit(charge)) recordCharge(state, charge);
  state.rows.update(intent, { status: "succeeded", amount_received: intent.amount });
  announce(state, "payment_intent.succeeded", intent);
  return intent;
}

export function refuse(
  state: State,
  charge: Charge,
  error: PaymentIntent["last_payment_error"],
): PaymentIntent {
  const intent = get(state, "payment_intent", charge.payment_intent);
  state.rows.update(charge, { status: "failed" });
  if (isDebit(charge)) recordFailedDebit(state, charge);
  state.rows.update(intent, { status: "requires_payment_method", last_payment_error: error });
  announce(state, "payment_intent.payment_failed", intent);
  return intent;
}
