import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import Stripe from "stripe";
import { onTestFinished } from "vitest";
import { startSandbox } from "@/lib/sandbox/start-sandbox";
import { testClock } from "../support/clock";

export function clientFor(url, key = "sk_test_any") {
  const { hostname, port } = new URL(url);
  return new Stripe(key, { host: hostname, port, protocol: "http", maxNetworkRetries: 0 });
}

export async function temporaryDirectory() {
  const directory = await mkdtemp(path.join(tmpdir(), "oprit-sandbox-"));
  onTestFinished(() => rm(directory, { recursive: true, force: true }));
  return directory;
}

/** A sandbox for one test, and the real client pointed at it. */
export async function openSandbox(options = {}) {
  const clock = testClock();
  const dataDir = options.dataDir ?? (await temporaryDirectory());
  const sandbox = await startSandbox({ port: 0, clock, ...options, dataDir });
  onTestFinished(sandbox.close);
  const stripe = clientFor(sandbox.url);
  const checkout = (params = {}) => stripe.v1.checkout.sessions.create(sessionParams(params));
  const paid = async (method = undefined) => sandbox.control.pay((await checkout()).id, method);
  return { ...sandbox, clock, dataDir, stripe, checkout, paid };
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

export const onboardingParams = (account) => ({
  account,
  use_case: {
    type: "account_onboarding",
    account_onboarding: {
      refresh_url: "https://example.com/refresh",
      return_url: "https://example.com/done",
    },
  },
});

export async function transferStatus(stripe, id) {
  const account = await stripe.v2.core.accounts.retrieve(id, { include: ["configuration.recipient"] });
  return account.configuration.recipient.capabilities.stripe_balance.stripe_transfers.status;
}

export const submit = (url) => fetch(url, { method: "POST", redirect: "manual" });
