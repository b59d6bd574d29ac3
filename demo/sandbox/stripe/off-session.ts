import { z } from "zod";
import { type Endpoints, endpoint, euro, integer, metadata, text } from "./endpoint";
import type { Bank, Charge, PaymentIntent, PaymentMethod } from "./objects";
import { collect, openIntent, refuse } from "./payments";
import { lastDigits } from "./saved-methods";
import { checkAmount } from "./sessions";
import { announce, day, get, type State, StripeError, shown } from "./state";

const creation = z.strictObject({
  amount: integer,
  currency: euro,
  customer: text,
  payment_method: text,
  allowed_payment_method_types: z.array(z.enum(["card", "sepa_debit"])),
  mandate: text.optional(),
  off_session: z.literal("true"),
  confirm: z.literal("true"),
  description: text.optional(),
  transfer_group: text.optional(),
  metadata,
});

type Creation = z.output<typeof creation>;

export const offSessionEndpoints: Endpoints = {
  "POST /v1/payment_intents": endpoint(creation, (state, params) => shown(chargeOffSession(state, params))),
};

const cardErrors = {
  declines: { code: "card_declined", decline_code: "generic_decline", message: "Your card was declined." },
  lacks_funds: {
    code: "card_declined",
    decline_code: "insufficient_funds",
    message: "Your card has insufficient funds.",
  },
  asks_authentication: {
    code: "authentication_required",
    decline_code: "authentication_required",
    message: "Your card was declined. This transaction requires authentication.",
  },
} satisfies Partial<Record<Bank["answer"], object>>;

function chargeOffSession(state: State, params: Creation): PaymentIntent {
  const method = get(state, "payment_method", params.payment_method);
  checkAmount(params.amount);
  checkMethod(state, method, params);
  const { bank, mandate } = method.hidden;
  const { amount, customer, metadata, transfer_group = null } = params;
  const last4 = lastDigits[method.type];
  const charge = openIntent(
    state,
    { amount, customer, metadata, transfer_group, payment_method: method.id },
    { type: method.type, [method.type]: mandate ? { last4, mandate } : { last4 } },
  );
  const intent = get(state, "payment_intent", charge.payment_intent);
  if (method.type === "sepa_debit") {
    const outcome = bank.answer === "pays" ? "succeeded" : "failed";
    state.rows.update(charge, { hidden: { outcome, settlesAt: state.now() + bank.days * day } });
    announce(state, "payment_intent.processing", intent);
    return intent;
  }
  if (bank.answer === "pays") return collect(state, charge);
  const { message, ...codes } = cardErrors[bank.answer];
  refuse(state, charge, { type: "card_error", message, ...codes });
  throw new StripeError(message, {
    status: 402,
    type: "card_error",
    ...codes,
    payment_intent: shown(intent),
  });
}

function checkMethod(state: State, method: PaymentMethod, params: Creation): void {
  if (method.customer !== params.customer)
    throw new StripeError("This PaymentMethod is not attached to that Customer.", {
      param: "payment_method",
    });
  const enabled = method.type === "card" || state.conditions.sepaDebit;
  if (!enabled || !params.allowed_payment_method_types.includes(method.type))
    throw new StripeError(`The payment method type "${method.type}" is not allowed or not enabled.`, {
      param: "allowed_payment_method_types",
    });
  const mandate = state.rows.find("mandate", params.mandate ?? method.hidden.mandate ?? "");
  if (method.type === "sepa_debit" && (mandate?.status !== "active" || mandate.payment_method !== method.id))
    throw new StripeError("The mandate of this payment method is not active.", {
      code: "payment_intent_mandate_invalid",
    });
}

export function settleDebit(state: State, charge: Charge, outcome: "succeeded" | "failed"): PaymentIntent {
  if (!charge.hidden || charge.status !== "pending") throw new StripeError("This is no debit under way.");
  if (outcome === "succeeded") return collect(state, charge);
  return refuse(state, charge, {
    type: "card_error",
    code: "insufficient_funds",
    message: "The customer's account has insufficient funds to cover this payment.",
  });
}

export function settleDueDebits(state: State): void {
  const now = state.now();
  for (const charge of state.rows.where("charge", "status", "pending"))
    if (charge.hidden && charge.hidden.settlesAt <= now) settleDebit(state, charge, charge.hidden.outcome);
}
