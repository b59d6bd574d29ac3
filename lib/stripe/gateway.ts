import type Stripe from "stripe";
import type { Platform } from "@/lib/platform/context";
import { listBalanceTransactions, readBalance } from "./balance";
import { createSession, expireSession, listSessions, readSession } from "./checkout-sessions";
import { createAccount, createDashboardLink, createOnboardingLink, readReadiness } from "./connect-accounts";
import { listDisputes, readDispute } from "./disputes";
import { createRefund, listRefunds, readRefund } from "./refunds";
import {
  chargeSavedMethod,
  findCharge,
  forgetMethod,
  listCharges,
  readCharge,
  readMandate,
} from "./saved-methods";
import { createStripeClient } from "./stripe-client";
import { createTransfer, listTransfers, readTransfer } from "./transfers";
import { readWebhook, type Webhook } from "./webhooks";

/** Stripe in our own terms. Never call it inside a transaction: a call can take twenty seconds. */
export type StripeGateway = ReturnType<typeof createStripeGateway>;

export function createStripeGateway({ settings, clock }: Pick<Platform, "settings" | "clock">) {
  let client: Stripe | undefined;
  const stripe = () => (client ??= createStripeClient(settings));
  const bound =
    <Input, Output>(call: (stripe: Stripe, input: Input) => Promise<Output>) =>
    async (input: Input) =>
      call(stripe(), input);

  return {
    live: /^[sr]k_live_/.test(settings.STRIPE_SECRET_KEY ?? ""),
    createSession: bound(createSession),
    readSession: bound(readSession),
    expireSession: bound(expireSession),
    listSessions: bound(listSessions),
    chargeSavedMethod: bound(chargeSavedMethod),
    readCharge: bound(readCharge),
    findCharge: bound(findCharge),
    listCharges: bound(listCharges),
    readMandate: bound(readMandate),
    forgetMethod: bound(forgetMethod),
    createRefund: bound(createRefund),
    readRefund: bound(readRefund),
    listRefunds: bound(listRefunds),
    readDispute: bound(readDispute),
    listDisputes: bound(listDisputes),
    createAccount: bound(createAccount),
    readReadiness: bound(readReadiness),
    createOnboardingLink: bound(createOnboardingLink),
    createDashboardLink: bound(createDashboardLink),
    createTransfer: bound(createTransfer),
    readTransfer: bound(readTransfer),
    listTransfers: bound(listTransfers),
    readBalance: async () => readBalance(stripe()),
    listBalanceTransactions: bound(listBalanceTransactions),
    readWebhook: (webhook: Webhook) =>
      readWebhook(stripe(), webhook, { secret: settings.STRIPE_WEBHOOK_SECRET, now: clock.now() }),
  };
}
