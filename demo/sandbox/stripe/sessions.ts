import { z } from "zod";
import { languages } from "@/lib/core/language";
import {
  type Endpoints,
  endpoint,
  euro,
  expanded,
  expansions,
  integer,
  list,
  metadata,
  retrieve,
  text,
  webAddress,
} from "./endpoint";
import type { Session } from "./objects";
import { announce, day, get, minute, newId, type State, StripeError } from "./state";

const methods = ["bancontact", "card", "ideal"] as const;
const minimumCharge = 50;
const maximumCharge = 99_999_999;

const lineItem = z.strictObject({
  quantity: integer.pipe(z.number().min(1)),
  price_data: z.strictObject({
    currency: euro,
    unit_amount: integer,
    product_data: z.strictObject({ name: text, description: text.optional() }),
  }),
});

const creation = z.strictObject({
  mode: z.literal("payment"),
  line_items: z.array(lineItem).min(1).max(100),
  success_url: webAddress,
  cancel_url: webAddress.optional(),
  allowed_payment_method_types: z.array(z.enum(methods)).optional(),
  customer_creation: z.literal("always").optional(),
  customer_email: z.email({ pattern: z.regexes.unicodeEmail }).optional(),
  custom_text: z.strictObject({ submit: z.strictObject({ message: text.max(1200) }) }).optional(),
  adaptive_pricing: z.strictObject({ enabled: z.literal("false") }).optional(),
  managed_payments: z.strictObject({ enabled: z.literal("false") }).optional(),
  expires_at: integer.optional(),
  locale: z.enum(["auto", ...languages]).optional(),
  metadata,
  payment_intent_data: z
    .strictObject({
      metadata,
      transfer_group: text.optional(),
      setup_future_usage: z.literal("off_session").optional(),
    })
    .prefault({}),
  expand: expansions("checkout.session"),
});

export const sessionEndpoints: Endpoints = {
  "POST /v1/checkout/sessions": endpoint(creation, (state, params) =>
    expanded(state, createSession(state, params), params.expand),
  ),
  "GET /v1/checkout/sessions": list("checkout.session", ["payment_intent", "status"]),
  "GET /v1/checkout/sessions/:id": retrieve("checkout.session"),
  "POST /v1/checkout/sessions/:id/expire": endpoint(
    z.strictObject({ expand: expansions("checkout.session") }),
    (state, { expand }, id) => expanded(state, expire(state, openSession(state, id)), expand),
  ),
};

function createSession(state: State, params: z.output<typeof creation>): Session {
  if (state.conditions.managedPayments && !params.managed_payments)
    throw new StripeError("Managed Payments is on for this account, and does not take this session.", {
      param: "managed_payments",
    });

  const created = state.now();
  const expiresAt = params.expires_at ?? created + day;
  if (expiresAt < created + 30 * minute || expiresAt > created + day)
    throw new StripeError("`expires_at` must lie between 30 minutes and 24 hours ahead.", {
      param: "expires_at",
    });

  const lines = params.line_items.map(({ quantity, price_data }) => ({
    ...price_data.product_data,
    amount: quantity * price_data.unit_amount,
  }));
  const total = lines.reduce((sum, line) => sum + line.amount, 0);
  checkAmount(total);

  const { transfer_group = null, metadata, setup_future_usage } = params.payment_intent_data;
  const offered = methods
    .filter((method) => params.allowed_payment_method_types?.includes(method) ?? true)
    .filter((method) => method !== "bancontact" || state.conditions.bancontact)
    // The others are saved as a SEPA debit.
    .filter((method) => method === "card" || !setup_future_usage || state.conditions.sepaDebit);
  if (offered.length === 0) throw new StripeError("None of the allowed payment methods is enabled.");

  const id = newId("cs_test");
  return state.rows.add<Session>({
    object: "checkout.session",
    id,
    amount_total: total,
    cancel_url: params.cancel_url ?? null,
    created,
    currency: "eur",
    customer_email: params.customer_email ?? null,
    expires_at: expiresAt,
    livemode: false,
    locale: params.locale ?? null,
    metadata: params.metadata,
    mode: params.mode,
    payment_intent: null,
    payment_method_types: offered,
    payment_status: "unpaid",
    status: "open",
    success_url: params.success_url,
    url: `${state.url}/checkout/${id}`,
    hidden: {
      lines,
      note: params.custom_text?.submit.message,
      // Without a customer, Stripe has nobody to save a method for.
      intent: {
        metadata,
        transfer_group,
        setup_future_usage: params.customer_creation && setup_future_usage,
      },
    },
  });
}

export function checkAmount(total: number): void {
  if (total < minimumCharge)
    throw new StripeError("The total must be at least €0.50.", { code: "amount_too_small" });
  if (total > maximumCharge)
    throw new StripeError("The total must be at most €999,999.99.", { code: "amount_too_large" });
}

export function openSession(state: State, id: string): Session {
  const session = get(state, "checkout.session", id);
  if (session.status !== "open")
    throw new StripeError(`This Checkout Session is ${session.status}, not open.`);
  return session;
}

export function expireOverdueSessions(state: State): void {
  const now = state.now();
  for (const session of state.rows.where("checkout.session", "status", "open"))
    if (session.expires_at <= now) expire(state, session);
}

function expire(state: State, session: Session): Session {
  state.rows.update(session, { status: "expired", url: null });
  announce(state, "checkout.session.expired", session);
  return session;
}
