import { eq } from "drizzle-orm";
import { type Actor, userIdOf } from "@/lib/core/actor";
import type { PaymentContext } from "@/lib/payments/context";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import type { Readiness } from "@/lib/stripe/connect-accounts";
import { type PayoutAccountRow, payoutAccounts } from "./tables";

export type AccountState = Readiness | "none";

/** Whether she can be paid, as Stripe last said. */
export async function readAccountState(
  { db }: { db: Database },
  input: { actor: Actor },
): Promise<AccountState> {
  const account = await findAccount(db, userIdOf(input.actor));
  return account?.stripeAccountId ? account.readiness : "none";
}

export async function findAccount(db: Database, ownerId: string): Promise<PayoutAccountRow | undefined> {
  const [account] = await db.select().from(payoutAccounts).where(eq(payoutAccounts.ownerId, ownerId));
  return account;
}

export async function ensureAccountRow(db: Database, ownerId: string): Promise<void> {
  await db.insert(payoutAccounts).values({ ownerId }).onConflictDoNothing();
}

export async function updateAccount(db: Database, ownerId: string, changes: Partial<PayoutAccountRow>) {
  await db.update(payoutAccounts).set(changes).where(eq(payoutAccounts.ownerId, ownerId));
}

/** Runs a change in one transaction, under the lock that guards an owner's payout account and transfers. */
export function withOwner<Result>(
  { db, clock }: Store,
  ownerId: string,
  change: (store: Store, account: PayoutAccountRow | undefined) => Promise<Result>,
): Promise<Result> {
  return db.transaction(async (tx) => {
    const [account] = await tx
      .select()
      .from(payoutAccounts)
      .where(eq(payoutAccounts.ownerId, ownerId))
      .for("update");
    return change({ db: tx, clock }, account);
  });
}

/** Asks Stripe whether she can be paid, and keeps the answer for her earnings page. */
export async function refreshReadiness(context: PaymentContext, ownerId: string): Promise<Readiness> {
  const account = await findAccount(context.db, ownerId);
  if (!account?.stripeAccountId) return "incomplete";
  const readiness = await context.stripe.readReadiness(account.stripeAccountId);
  if (readiness !== account.readiness)
    await updateAccount(context.db, ownerId, { readiness, ...(readiness === "ready" && { reminders: 0 }) });
  return readiness;
}
