import type Stripe from "stripe";
import type { Language } from "@/lib/core/language";
import { asDecline, checked, type Decline } from "./stripe-client";

/** Stored before it is sent, since Stripe takes a key again only with the same parameters. */
export interface AccountRequest {
  key: string;
  ownerId: string;
  email: string;
  language: Language;
}

/** `incomplete` waits for the owner, and `verifying` for Stripe. */
export type Readiness = "incomplete" | "verifying" | "ready";

/** Throws when the outcome is unknown. */
export async function createAccount(
  stripe: Stripe,
  { key, ownerId, email, language }: AccountRequest,
): Promise<{ id: string } | Decline> {
  try {
    const account = await stripe.v2.core.accounts.create(
      {
        contact_email: email,
        dashboard: "express",
        identity: { country: "BE" },
        defaults: {
          currency: "eur",
          locales: [language],
          responsibilities: { fees_collector: "application", losses_collector: "application" },
        },
        configuration: {
          recipient: { capabilities: { stripe_balance: { stripe_transfers: { requested: true } } } },
        },
        metadata: { owner_id: ownerId },
      },
      { idempotencyKey: `account-${key}` },
    );
    return { id: checked(account, "v2.core.account").id };
  } catch (error) {
    return asDecline(error);
  }
}

export async function readReadiness(stripe: Stripe, id: string): Promise<Readiness> {
  const reply = await stripe.v2.core.accounts.retrieve(id, { include: ["configuration.recipient"] });
  const { configuration } = checked(reply, "v2.core.account");
  const balance = configuration?.recipient?.capabilities?.stripe_balance;
  // Money that she can receive but not pay out would be stuck at Stripe, while we call it paid.
  const statuses = [balance?.stripe_transfers?.status, balance?.payouts?.status];
  if (statuses.every((status) => status === "active")) return "ready";
  return statuses.every((status) => status === "active" || status === "pending") ? "verifying" : "incomplete";
}

/** It lasts minutes and opens her account, so it is never stored or mailed. */
export async function createOnboardingLink(
  stripe: Stripe,
  { account, returnUrl, refreshUrl }: { account: string; returnUrl: string; refreshUrl: string },
): Promise<string> {
  return urlOf(
    await stripe.v2.core.accountLinks.create({
      account,
      use_case: {
        type: "account_onboarding",
        account_onboarding: { return_url: returnUrl, refresh_url: refreshUrl },
      },
    }),
  );
}

export async function createDashboardLink(stripe: Stripe, account: string): Promise<string> {
  return urlOf(await stripe.v1.accounts.createLoginLink(account));
}

function urlOf({ url }: { url: string }): string {
  if (!url) throw new Error("Stripe's reply is not a link.");
  return url;
}
