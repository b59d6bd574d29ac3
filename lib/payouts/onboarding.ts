import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { users } from "@/lib/auth/tables";
import { userContact } from "@/lib/auth/users";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { languageInput, parseInput } from "@/lib/core/input";
import type { Language } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import type { PaymentContext } from "@/lib/payments/context";
import type { AccountRequest, Readiness } from "@/lib/stripe/connect-accounts";
import { queuePayOwner } from "./pay-owner";
import { ensureAccountRow, findAccount, refreshReadiness, updateAccount, withOwner } from "./payout-account";

/** Where she gives Stripe her identity and bank account, or what Stripe still misses. */
export async function startOnboarding(
  context: PaymentContext,
  input: { actor: Actor; language: unknown },
): Promise<string> {
  const ownerId = userIdOf(input.actor);
  const { language } = parseInput(z.object({ language: languageInput }), input);
  const urlOf = (path: string) => new URL(pagePath(language, path), context.settings.PUBLIC_URL).href;
  const account = await openAccount(context, ownerId, language).catch(unavailable(context));
  return context.stripe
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
  return context.stripe.createDashboardLink(account.stripeAccountId).catch(unavailable(context));
}

/** The id of her account at Stripe. Asking again, at the same moment or after a lost reply, gives the same one. */
export async function openAccount(context: PaymentContext, ownerId: string, language: Language) {
  await ensureAccountRow(context.db, ownerId);
  const known = await withOwner(context, ownerId, async ({ db }, account) => {
    const earlier = account?.stripeAccountId ?? account?.accountRequest;
    if (earlier) return earlier;
    const owner = await userContact(db, eq(users.id, ownerId));
    if (!owner) throw new Error(`Owner ${ownerId} is gone`);
    const accountRequest = { key: randomUUID(), ownerId, email: owner.email, language };
    await updateAccount(db, ownerId, { accountRequest });
    return accountRequest;
  });
  return typeof known === "string" ? known : sendAccountRequest(context, known);
}

export async function sendAccountRequest(context: PaymentContext, request: AccountRequest): Promise<string> {
  const { ownerId } = request;
  const reply = await context.stripe.createAccount(request);
  if ("declined" in reply) {
    await updateAccount(context.db, ownerId, { accountRequest: null });
    throw new Error(`Stripe refused to open an account: ${reply.said}`);
  }
  return withOwner(context, ownerId, async ({ db }, account) => {
    const stripeAccountId = account?.stripeAccountId ?? reply.id;
    await updateAccount(db, ownerId, { stripeAccountId, accountRequest: null });
    return stripeAccountId;
  });
}

const unavailable =
  ({ log }: PaymentContext) =>
  (cause: unknown): never => {
    log.error({ err: cause }, "Stripe did not answer about an owner's account");
    throw new AppError("service_unavailable", "payouts", { cause });
  };
