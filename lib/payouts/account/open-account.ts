import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import { userContact } from "@/lib/auth/users";
import type { Language } from "@/lib/core/language";
import type { PaymentContext } from "@/lib/payments/context";
import type { AccountRequest } from "@/lib/stripe/connect-accounts";
import { ensureAccountRow, updateAccount, withOwner } from "./payout-account";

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
  const reply = await context.payments.createAccount(request);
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
