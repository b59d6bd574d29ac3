import { type Actor, userIdOf } from "@/lib/core/actor";
import type { Database } from "@/lib/platform/database";
import type { Readiness } from "@/lib/stripe/connect-accounts";
import { findAccount } from "./payout-account";

export type AccountState = Readiness | "none";

/** Whether she can be paid, as Stripe last said. */
export async function readAccountState(
  { db }: { db: Database },
  input: { actor: Actor },
): Promise<AccountState> {
  const account = await findAccount(db, userIdOf(input.actor));
  return account?.stripeAccountId ? account.readiness : "none";
}
