import { and, eq, exists, isNotNull, lte, sql } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import { bookings } from "@/lib/bookings/tables";
import { hourMs, minuteMs } from "@/lib/core/brussels-time";
import type { PaymentContext } from "@/lib/payments/context";
import { ledgerLines } from "@/lib/payments/tables";
import { earnedAt } from "./earnings/booking-figures";
import { sendAccountRequest } from "./onboarding";
import { queuePayOwner } from "./pay-owner";
import { payoutTerms } from "./schedule";
import { queueTransfer } from "./send-transfer";
import { payoutAccounts, transfers } from "./tables";

/** Queues a look at each owner who is owed for past stays or months, and follows up what a crash or a lost reply left. */
export async function sweepPayouts(context: PaymentContext): Promise<void> {
  const { db, clock, log } = context;
  const ago = (ms: number) => new Date(clock.now().getTime() - ms);

  const owners = await db
    .select({ ownerId: bookings.ownerId })
    .from(ledgerLines)
    .innerJoin(bookings, eq(bookings.id, ledgerLines.bookingId))
    .where(
      and(
        eq(ledgerLines.account, "owed_to_owners"),
        lte(earnedAt, ago(payoutTerms.hoursAfterStay * hourMs)),
        exists(db.select({ id: users.id }).from(users).where(eq(users.id, bookings.ownerId))),
      ),
    )
    .groupBy(bookings.ownerId)
    .having(sql`sum(${ledgerLines.amount}) < 0`);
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
