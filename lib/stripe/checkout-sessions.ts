import type Stripe from "stripe";
import type { Language } from "@/lib/core/language";
import { type Cents, currency } from "@/lib/core/money";
import { methodSavedBy, type SavedMethod } from "./saved-methods";
import { checked, idOf, listAll, unixTime } from "./stripe-client";

export const minimumCharge: Cents = 50;

/** Plain data, to be stored: an idempotency key only replays with the very same parameters. */
export interface SessionRequest {
  paymentId: string;
  bookingReference: string;
  amount: Cents;
  name: string;
  description: string;
  /** Stands by the pay button. */
  note?: string;
  email: string;
  language: Language;
  successUrl: string;
  cancelUrl: string;
  expiresAt: string;
  /** Keeps what she pays with for later charges. Stripe then offers only methods that can be kept. */
  saveMethod?: boolean;
}

export interface Session {
  id: string;
  /** `processing`: the driver has finished, and her bank has not answered yet. */
  state: "open" | "processing" | "paid" | "expired" | "declined";
  url: string | null;
  paymentId: string | undefined;
  amount: Cents;
  currency: string;
  live: boolean;
  offersBancontact: boolean;
  paymentIntentId: string | null;
  chargeId: string | null;
  /** Once it is paid, if it was asked for and her bank gave one. */
  savedMethod?: SavedMethod;
}

export async function createSession(stripe: Stripe, request: SessionRequest): Promise<Session> {
  const metadata = { payment_id: request.paymentId, booking: request.bookingReference };
  const session = await stripe.v1.checkout.sessions.create(
    {
      mode: "payment",
      allowed_payment_method_types: ["bancontact", "card", "ideal"],
      // The driver pays the euros that she was shown, not a conversion with a fee in it.
      adaptive_pricing: { enabled: false },
      // An account can have this on by default, and then refuses a marketplace's session.
      managed_payments: { enabled: false },
      locale: request.language,
      customer_email: request.email,
      line_items: [
        {
          quantity: 1,
          price_data: {
            currency: currency.toLowerCase(),
            unit_amount: request.amount,
            product_data: { name: request.name, description: request.description },
          },
        },
      ],
      custom_text: request.note ? { submit: { message: request.note } } : undefined,
      metadata,
      customer_creation: request.saveMethod ? "always" : undefined,
      payment_intent_data: {
        metadata,
        transfer_group: request.bookingReference,
        setup_future_usage: request.saveMethod ? "off_session" : undefined,
      },
      success_url: request.successUrl,
      cancel_url: request.cancelUrl,
      expires_at: unixTime(new Date(request.expiresAt)),
    },
    { idempotencyKey: `session-${request.paymentId}` },
  );
  return toSession(session);
}

export async function readSession(stripe: Stripe, id: string): Promise<Session> {
  return toSession(
    await stripe.v1.checkout.sessions.retrieve(id, { expand: ["payment_intent.latest_charge"] }),
  );
}

/** Tries to make a session unpayable, and says how it stands afterwards: a payment may have won the race. */
export async function expireSession(stripe: Stripe, id: string): Promise<Session> {
  try {
    return toSession(await stripe.v1.checkout.sessions.expire(id));
  } catch {
    return readSession(stripe, id);
  }
}

export async function listSessions(stripe: Stripe, since: Date): Promise<Session[]> {
  const list = stripe.v1.checkout.sessions.list({ created: { gte: unixTime(since) }, limit: 100 });
  return (await listAll(list)).map(toSession);
}

function toSession(reply: Stripe.Checkout.Session): Session {
  const session = checked(reply, "checkout.session");
  const intent = typeof session.payment_intent === "object" ? session.payment_intent : null;
  return {
    id: session.id,
    state: stateOf(session, intent),
    url: session.url,
    paymentId: session.metadata?.payment_id,
    amount: session.amount_total ?? 0,
    currency: session.currency?.toUpperCase() ?? "",
    live: session.livemode,
    offersBancontact: session.payment_method_types.includes("bancontact"),
    paymentIntentId: idOf(session.payment_intent),
    chargeId: idOf(intent?.latest_charge),
    savedMethod: intent ? methodSavedBy(intent) : undefined,
  };
}

function stateOf(session: Stripe.Checkout.Session, intent: Stripe.PaymentIntent | null): Session["state"] {
  if (session.payment_status === "paid") return "paid";
  if (session.status === "expired") return "expired";
  if (session.status !== "complete") return "open";
  // A session stays complete when the bank says no afterwards, and can never be paid again.
  return intent?.status === "requires_payment_method" || intent?.status === "canceled"
    ? "declined"
    : "processing";
}
