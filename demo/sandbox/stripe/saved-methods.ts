import { z } from "zod";
import { type Endpoints, endpoint, retrieve, text } from "./endpoint";
import type { Bank, Customer, PaymentMethod } from "./objects";
import { announce, get, newId, type State, StripeError, shown } from "./state";

/** Stripe's names for its test cards, so that one test can ask both. */
const testCards: Record<string, Bank["answer"]> = {
  pm_card_visa: "pays",
  pm_card_chargeCustomerFail: "declines",
  pm_card_authenticationRequired: "asks_authentication",
};

export const savedMethodEndpoints: Endpoints = {
  "POST /v1/customers": endpoint(z.strictObject({}), (state) => createCustomer(state, null)),
  "GET /v1/payment_methods/:id": retrieve("payment_method"),
  "POST /v1/payment_methods/:id/attach": endpoint(z.strictObject({ customer: text }), (state, params, id) => {
    const answer = testCards[id];
    if (!answer) throw new StripeError("The sandbox attaches only test cards.");
    return shown(saveMethod(state, get(state, "customer", params.customer), "card", answer));
  }),
  "POST /v1/payment_methods/:id/detach": endpoint(z.strictObject({}), (state, _, id) =>
    shown(detach(state, get(state, "payment_method", id))),
  ),
  "GET /v1/mandates/:id": retrieve("mandate"),
  "GET /v1/payment_method_configurations": endpoint(z.strictObject({}), ({ conditions }) => ({
    object: "list",
    data: [{ application: null, is_default: true, sepa_debit: { available: conditions.sepaDebit } }],
    has_more: false,
  })),
};

export const lastDigits = { card: "4242", sepa_debit: "7034" };

export const createCustomer = (state: State, email: string | null) =>
  state.rows.add<Customer>({ object: "customer", id: newId("cus"), created: state.now(), email });

export function saveMethod(
  state: State,
  customer: Customer,
  type: PaymentMethod["type"],
  answer: Bank["answer"] = "pays",
): PaymentMethod {
  const id = newId("pm");
  const created = state.now();
  const mandate = type === "sepa_debit" ? newId("mandate") : null;
  if (mandate)
    state.rows.add({
      object: "mandate",
      id: mandate,
      created,
      payment_method: id,
      status: "active",
      type: "multi_use",
    });
  return state.rows.add<PaymentMethod>({
    object: "payment_method",
    id,
    created,
    customer: customer.id,
    type,
    hidden: { mandate, bank: { answer, days: 5 } },
  });
}

/** The one behind its own id, or that of its customer, its mandate or a payment that saved or used it. */
export function savedMethodOf(state: State, id: string): PaymentMethod {
  const { rows } = state;
  const intent = rows.find("payment_intent", rows.find("checkout.session", id)?.payment_intent ?? id);
  const customer = (intent ?? rows.find("charge", id))?.customer ?? id;
  const method = rows.find("customer", customer)
    ? rows.where("payment_method", "customer", customer).at(-1)?.id
    : rows.find("mandate", id)?.payment_method;
  return get(state, "payment_method", method ?? id);
}

export function endMandate(state: State, method: PaymentMethod): PaymentMethod {
  const mandate = state.rows.find("mandate", method.hidden.mandate ?? "");
  if (mandate?.status === "active")
    announce(state, "mandate.updated", state.rows.update(mandate, { status: "inactive" }));
  return method;
}

function detach(state: State, method: PaymentMethod): PaymentMethod {
  if (!method.customer) throw new StripeError("This payment method is not attached to a customer.");
  return endMandate(state, state.rows.update(method, { customer: null }));
}
