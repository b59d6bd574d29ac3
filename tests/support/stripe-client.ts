import Stripe from "stripe";

/** The real client, pointed at a sandbox. */
export function clientFor(url, key = "sk_test_any") {
  const { hostname, port } = new URL(url);
  return new Stripe(key, { host: hostname, port, protocol: "http", maxNetworkRetries: 0 });
}

export function sessionParams({ amount = 1250, name = "Garage près du Midi", ...params } = {}) {
  return {
    mode: "payment",
    line_items: [
      { quantity: 1, price_data: { currency: "eur", unit_amount: amount, product_data: { name } } },
    ],
    success_url: "https://example.com/return?session={CHECKOUT_SESSION_ID}",
    cancel_url: "https://example.com/spot",
    ...params,
  };
}

export const accountParams = {
  contact_email: "owner@example.com",
  dashboard: "express",
  identity: { country: "BE" },
  defaults: { responsibilities: { fees_collector: "application", losses_collector: "application" } },
  configuration: {
    recipient: { capabilities: { stripe_balance: { stripe_transfers: { requested: true } } } },
  },
};

export const onboardingParams = (account, return_url = "https://example.com/done") => ({
  account,
  use_case: {
    type: "account_onboarding",
    account_onboarding: {
      refresh_url: "https://example.com/refresh",
      return_url,
    },
  },
});

export async function transferStatus(stripe, id) {
  const account = await stripe.v2.core.accounts.retrieve(id, { include: ["configuration.recipient"] });
  return account.configuration.recipient.capabilities.stripe_balance.stripe_transfers.status;
}

export const submit = (url) => fetch(url, { method: "POST", redirect: "manual" });
