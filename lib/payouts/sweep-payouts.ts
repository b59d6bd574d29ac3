import { and, eq, exists, isNotNull, lte, sql } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import { minuteMs } from "@/lib/core/brussels-time";
import type { PaymentContext } from "@/lib/payments/context";
import { currentParts } from "@/lib/payments/summaries/summary";
import { openShares } from "@/lib/payments/summaries/tables";
import { sendAccountRequest } from "./onboarding";
import { queuePayOwner } from "./pay-owner";
import { shareSummary } from "./read-position";
import { lastReleasedEnd } from "./schedule";
import { queueTransfer } from "./send-transfer";
import { payoutAccounts, transfers } from "./tables";

/** Queues a look at each owner who is owed for past stays or months, and follows up what a crash or a lost reply left. */
export async function sweepPayouts(context: PaymentContext): Promise<void> {
  const { db, clock, log } = context;
  const ago = (ms: number) => new Date(clock.now().getTime() - ms);

  const owners = await db
    .select({ ownerId: sql<string>`${openShares.ownerId}` })
    .from(currentParts(db, shareSummary, undefined))
    .where(
      and(
        lte(openShares.earnedAt, lastReleasedEnd(clock.now())),
        exists(db.select({ id: users.id }).from(users).where(eq(users.id, openShares.ownerId))),
      ),
    )
    .groupBy(openShares.ownerId)
    .having(sql`sum(${openShares.owed}) > 0`);
  for (const { ownerId } of owners) await queuePayOwner(db, ownerId);

  const stalled = await db
    .select()
    .from(transfers)
    .where(and(eq(transfers.status, "queued"), lte(transfers.updatedAt, ago(30 * minuteMs))));
  for (const { paymentId } of stalled) await queueTransfer(db, paymentId);

  // Stripe forgets a request's key after 30 days, and would then open a second account.
  const unanswered = await db.select().from(payoutAccounts).where(isNotNull(payoutAccounts.accountRequest));
  for (const { ownerId, accountRequest } of unanswered) {
    if (!accountRequest) continue;
    await sendAccountRequest(context, accountRequest).catch((error) =>
      log.warn({ err: error, owner: ownerId }, "An owner's account could not be opened yet"),
    );
  }
}
