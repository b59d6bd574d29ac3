import { z } from "zod";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { languageInput, parseInput } from "@/lib/core/input";
import { pagePath } from "@/lib/core/links";
import type { PaymentContext } from "@/lib/payments/context";
import type { Readiness } from "@/lib/stripe/connect-accounts";
import { queuePayOwner } from "../pay-owner";
import { openAccount } from "./open-account";
import { findAccount, refreshReadiness } from "./payout-account";

/** Where she gives Stripe her identity and bank account, or what Stripe still misses. */
export async function startOnboarding(
  context: PaymentContext,
  input: { actor: Actor; language: unknown },
): Promise<string> {
  const ownerId = userIdOf(input.actor);
  const { language } = parseInput(z.object({ language: languageInput }), input);
  const urlOf = (path: string) => new URL(pagePath(language, path), context.settings.PUBLIC_URL).href;
  const account = await openAccount(context, ownerId, language).catch(unavailable(context));
  return context.payments
    .createOnboardingLink({
      account,
      returnUrl: urlOf("/owner/earnings/return"),
      refreshUrl: urlOf("/owner/earnings/return?link=expired"),
    })
    .catch(unavailable(context));
}

/** Stripe sends her back whether or not she finished, so only its answer counts. Money that waited goes out. */
export async function returnFromOnboarding(
  context: PaymentContext,
  input: { actor: Actor },
): Promise<Readiness> {
  const ownerId = userIdOf(input.actor);
  const readiness = await refreshReadiness(context, ownerId).catch(unavailable(context));
  if (readiness === "ready") await queuePayOwner(context.db, ownerId);
  return readiness;
}

/** Where she changes her bank account and follows the money from Stripe to her bank. */
export async function openPayoutDashboard(context: PaymentContext, input: { actor: Actor }): Promise<string> {
  const account = await findAccount(context.db, userIdOf(input.actor));
  if (!account?.stripeAccountId) throw new AppError("not_found", "payout_account");
  return context.payments.createDashboardLink(account.stripeAccountId).catch(unavailable(context));
}

const unavailable =
  ({ log }: PaymentContext) =>
  (cause: unknown): never => {
    log.error({ err: cause }, "Stripe did not answer about an owner's account");
    throw new AppError("service_unavailable", "payouts", { cause });
  };
