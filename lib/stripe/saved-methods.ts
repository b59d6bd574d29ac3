import type Stripe from "stripe";
import { type Cents, currency } from "@/lib/core/money";
import { asDecline, asStripeError, checked, idOf, listAll, unixTime } from "./stripe-client";

/** Plain data, to be stored. Bancontact and iDEAL work once, and leave a SEPA debit with its mandate. */
export interface SavedMethod {
  customerId: string;
  methodId: string;
  kind: "card" | "sepa_debit";
  last4: string;
  mandateId?: string;
}

/** Plain data, to be stored: an idempotency key only replays with the very same parameters. */
export interface ChargeRequest {
  paymentId: string;
  bookingReference: string;
  amount: Cents;
  description: string;
  method: SavedMethod;
}

/** One try to collect from a saved method. */
export interface Charge {
  /** Null when Stripe refused before it asked the bank, as for a method that is gone. */
  paymentIntentId: string | null;
  paymentId: string | undefined;
  /** Only `processing` changes later. A debit that is taken back after `paid` is a dispute. */
  state: "paid" | "processing" | "declined";
  /** Stripe's code for a decline, like `insufficient_funds` or `authentication_required`. */
  failure?: string;
  /** Stripe's words for the operator, when the refusal is its own and not a bank's. */
  said?: string;
  chargeId: string | null;
  amount: Cents;
  currency: string;
  /** Says nothing without a `paymentIntentId`. */
  live: boolean;
}

export interface Mandate {
  id: string;
  methodId: string | null;
  /** One that has ended never works again. */
  ended: boolean;
}

const offSessionMark = "off_session";

/** A Checkout Session has a PaymentIntent too, which can fail and still be paid. Only its session tells. */
export const isOffSession = (intent: Pick<Stripe.PaymentIntent, "metadata">) =>
  intent.metadata.collected === offSessionMark;

/** Charges a payment at most once, and says how it stands now. Throws when the outcome is unknown. */
export async function chargeSavedMethod(stripe: Stripe, request: ChargeRequest): Promise<Charge> {
  const { paymentId, bookingReference, amount, description, method } = request;
  // Stripe forgets an idempotency key after a day, and until then replays an answer that may be stale.
  const earlier = await findCharge(stripe, request);
  if (earlier) return earlier;
  try {
    const intent = await stripe.v1.paymentIntents.create(
      {
        amount,
        currency: currency.toLowerCase(),
        customer: method.customerId,
        payment_method: method.methodId,
        allowed_payment_method_types: [method.kind],
        mandate: method.mandateId,
        off_session: true,
        confirm: true,
        description,
        transfer_group: bookingReference,
        metadata: { payment_id: paymentId, booking: bookingReference, collected: offSessionMark },
      },
      { idempotencyKey: `charge-${paymentId}` },
    );
    return toCharge(intent);
  } catch (error) {
    const { declined, said } = asDecline(error);
    const intent = asStripeError(error).payment_intent;
    if (intent?.last_payment_error) return toCharge(intent);
    return {
      paymentIntentId: intent?.id ?? null,
      paymentId,
      state: "declined",
      failure: declined,
      said,
      chargeId: null,
      amount,
      currency,
      live: intent?.livemode ?? false,
    };
  }
}

export async function readCharge(stripe: Stripe, paymentIntentId: string): Promise<Charge> {
  return toCharge(await stripe.v1.paymentIntents.retrieve(paymentIntentId));
}

/** Charges nothing. It lists the customer's payments, because Stripe's search can be an hour behind. */
export async function findCharge(
  stripe: Stripe,
  { paymentId, method }: Pick<ChargeRequest, "paymentId" | "method">,
): Promise<Charge | undefined> {
  const intents = await listAll(stripe.v1.paymentIntents.list({ customer: method.customerId, limit: 100 }));
  const intent = intents.filter(isOffSession).find(({ metadata }) => metadata.payment_id === paymentId);
  return intent && toCharge(intent);
}

export async function listCharges(stripe: Stripe, since: Date): Promise<Charge[]> {
  const list = stripe.v1.paymentIntents.list({ created: { gte: unixTime(since) }, limit: 100 });
  return (await listAll(list)).filter(isOffSession).map(toCharge);
}

/** Nobody can charge it afterwards. Its payments can still settle and be refunded. */
export async function forgetMethod(stripe: Stripe, { methodId }: Pick<SavedMethod, "methodId">) {
  const method = checked(await stripe.v1.paymentMethods.retrieve(methodId), "payment_method");
  if (method.customer) checked(await stripe.v1.paymentMethods.detach(methodId), "payment_method");
}

export async function readMandate(stripe: Stripe, id: string): Promise<Mandate> {
  const mandate = checked(await stripe.v1.mandates.retrieve(id), "mandate");
  return { id, methodId: idOf(mandate.payment_method), ended: mandate.status === "inactive" };
}

/** What a first payment left for the next ones. Its `latest_charge` must be expanded. */
export function methodSavedBy(intent: Stripe.PaymentIntent): SavedMethod | undefined {
  const customerId = idOf(intent.customer);
  const charge = typeof intent.latest_charge === "object" ? intent.latest_charge : null;
  if (!customerId || !charge?.paid || intent.setup_future_usage !== "off_session") return undefined;
  const { card, bancontact, ideal } = charge.payment_method_details ?? {};
  if (card && charge.payment_method)
    return { customerId, methodId: charge.payment_method, kind: "card", last4: card.last4 ?? "" };
  const bank = bancontact ?? ideal;
  const methodId = idOf(bank?.generated_sepa_debit);
  if (!bank || !methodId) return undefined;
  const mandateId = idOf(bank.generated_sepa_debit_mandate) ?? undefined;
  return { customerId, methodId, kind: "sepa_debit", last4: bank.iban_last4 ?? "", mandateId };
}

/** In any other status it waits for a payer who is not there. */
const states: Record<string, Charge["state"]> = { succeeded: "paid", processing: "processing" };

function toCharge(reply: Stripe.PaymentIntent): Charge {
  const intent = checked(reply, "payment_intent");
  const state = states[intent.status] ?? "declined";
  const error = intent.last_payment_error;
  return {
    paymentIntentId: intent.id,
    paymentId: intent.metadata.payment_id,
    state,
    ...(state === "declined" && { failure: error?.decline_code ?? error?.code ?? intent.status }),
    chargeId: idOf(intent.latest_charge),
    amount: intent.amount,
    currency: intent.currency.toUpperCase(),
    live: intent.livemode,
  };
}
