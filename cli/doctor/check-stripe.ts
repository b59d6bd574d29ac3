import type Stripe from "stripe";
import { hourMs } from "@/lib/core/brussels-time";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { listBalanceTransactions, readBalance } from "@/lib/stripe/balance";
import { createSession, expireSession, minimumCharge, type Session } from "@/lib/stripe/checkout-sessions";
import { createStripeClient, isRefusedByStripe, listAll, whatStripeSaid } from "@/lib/stripe/stripe-client";
import { webhookEvents } from "@/lib/stripe/webhooks";
import { type DoctorContext, type Finding, fault, ok, reasonOf, warning } from "./finding";

interface Trial {
  site: string;
  now: Date;
  saveMethod?: boolean;
}

export async function checkStripe({ settings, clock }: DoctorContext): Promise<Finding[]> {
  const { STRIPE_SECRET_KEY, PUBLIC_URL } = settings;
  if (!STRIPE_SECRET_KEY) return [];
  const stripe = createStripeClient(settings);
  const trial = { site: PUBLIC_URL ?? "https://example.com", now: clock.now() };
  let checkout: Finding;
  try {
    checkout = await checkCheckout(stripe, trial);
  } catch (error) {
    return [explainFailure(error as Stripe.errors.StripeError)];
  }
  const key = /^[sr]k_live_/.test(STRIPE_SECRET_KEY)
    ? ok("The live key works.")
    : warning("This is a test key.", "Use the live one for real money.");
  return [
    key,
    checkout,
    await checkRenewals(stripe, trial),
    await checkBalance(stripe, trial),
    await checkOwnPayouts(stripe),
    ...(PUBLIC_URL ? [await checkWebhook(stripe, `${PUBLIC_URL}/api/stripe/webhook`)] : []),
  ];
}

/** The very request that a driver's checkout sends. Nobody gets its link. */
async function tryCheckout(stripe: Stripe, { site, now, saveMethod }: Trial): Promise<Session> {
  const { id } = await createSession(stripe, {
    paymentId: `doctor-${randomId(16)}`,
    bookingReference: "doctor",
    amount: minimumCharge,
    name: "oprit doctor",
    description: "A check of the settings, expired at once",
    email: "doctor@example.com",
    language: "en",
    successUrl: site,
    cancelUrl: site,
    expiresAt: new Date(now.getTime() + hourMs).toISOString(),
    saveMethod,
  });
  return expireSession(stripe, id);
}

async function checkCheckout(stripe: Stripe, trial: Trial): Promise<Finding> {
  const { id, state, offersBancontact } = await tryCheckout(stripe, trial);
  if (state !== "expired")
    return fault(`Checkout Session ${id} could not be expired.`, "Let the key write Checkout Sessions.");
  return offersBancontact
    ? ok("A Checkout Session opens, with Bancontact, and expires.")
    : warning(
        "Checkout does not offer Bancontact.",
        "Enable it among the payment methods in Stripe's dashboard.",
      );
}

async function checkRenewals(stripe: Stripe, trial: Trial): Promise<Finding> {
  try {
    await tryCheckout(stripe, { ...trial, saveMethod: true });
    await stripe.v1.paymentIntents.list({ limit: 1 });
    const { data } = await stripe.v1.paymentMethodConfigurations.list();
    const own = data.find(({ is_default, application }) => is_default && !application);
    return own?.sepa_debit?.available
      ? ok("A monthly checkout opens, and SEPA Direct Debit is enabled.")
      : fault(
          "SEPA Direct Debit is not enabled, so a monthly stay cannot renew after Bancontact or iDEAL.",
          "Enable it among the payment methods in Stripe's dashboard.",
        );
  } catch (error) {
    return fault(
      `Monthly stays could not be checked: ${whatStripeSaid(error)}`,
      "Let the key write Customers, PaymentIntents and PaymentMethods, and read the payment method settings.",
    );
  }
}

async function checkBalance(stripe: Stripe, { now }: Trial): Promise<Finding> {
  try {
    await readBalance(stripe);
    await listBalanceTransactions(stripe, { since: new Date(now.getTime() - 24 * hourMs) });
    return ok("The balance and its transactions can be read.");
  } catch (error) {
    return fault(
      `The balance cannot be read, so the ledger lacks fees and payouts: ${whatStripeSaid(error)}`,
      "Let the key read the balance, and the sources of its transactions.",
    );
  }
}

async function checkOwnPayouts(stripe: Stripe): Promise<Finding> {
  const advice = "Set your own payouts to manual in Stripe's dashboard.";
  const account = await stripe.v1.accounts.retrieveCurrent().catch(() => undefined);
  const interval = account?.settings?.payouts?.schedule?.interval;
  if (interval === "manual") return ok("Your own payouts are manual.");
  return interval
    ? warning(
        `Your own payouts are automatic (${interval}), and can sweep owners' money to your bank.`,
        advice,
      )
    : warning("Stripe does not show whether your own payouts are automatic.", advice);
}

function explainFailure(error: Stripe.errors.StripeError): Finding {
  if (error.statusCode === 401)
    return fault("Stripe refuses the key.", "Copy the secret key from its dashboard to STRIPE_SECRET_KEY.");
  if (!isRefusedByStripe(error)) return fault(reasonOf(error), "Let this machine reach api.stripe.com.");
  return fault(
    `Stripe refuses a checkout: ${whatStripeSaid(error)}`,
    "No driver can pay until this is changed in Stripe's dashboard, whose logs show the request.",
  );
}

async function checkWebhook(stripe: Stripe, url: string): Promise<Finding> {
  const endpoints = await listAll(stripe.v1.webhookEndpoints.list({ limit: 100 })).catch(() => []);
  const sent = endpoints
    .filter((endpoint) => endpoint.url === url && endpoint.status === "enabled")
    .flatMap((endpoint) => endpoint.enabled_events);
  // Only a warning: Stripe's command line forwards events without one, and a restricted key may not list them.
  if (sent.length === 0)
    return warning(
      "Stripe shows no enabled webhook for this site.",
      `Add ${url} in its dashboard, with the events ${webhookEvents.join(", ")}.`,
    );
  const missing = sent.includes("*") ? [] : webhookEvents.filter((event) => !sent.includes(event));
  return missing.length === 0
    ? ok("The webhook is enabled, with every event.")
    : fault(`The webhook lacks ${missing.join(", ")}.`, "Add them to it in Stripe's dashboard.");
}
