import { returnFromOnboarding, startOnboarding } from "@/lib/payouts/onboarding";
import { findAccount } from "@/lib/payouts/payout-account";
import { sweepPayouts } from "@/lib/payouts/sweep-payouts";
import { sumChanges } from "@/lib/staff/finance/sum-changes";
import { runJobs } from "./jobs";

/** Takes an owner through the sandbox's onboarding and back. Gives the id of her account at Stripe. */
export async function onboard(context, actor) {
  const link = await startOnboarding(context, { actor, language: "en" });
  const response = await fetch(`${link}/complete`, { method: "POST", redirect: "manual" });
  await response.body?.cancel();
  await returnFromOnboarding(context, { actor });
  return (await findAccount(context.db, actor.userId)).stripeAccountId;
}

/** The hourly sweep, after that of the summaries, and the jobs that it queues. */
export async function runPayouts(context, options = {}) {
  await sumChanges(context);
  await sweepPayouts(context);
  return runJobs(context, options);
}
