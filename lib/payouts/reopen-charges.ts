import { and, asc, desc, eq, lte, sql } from "drizzle-orm";
import type { Cents } from "@/lib/core/money";
import { currentParts } from "@/lib/payments/summaries/summary";
import { openShares } from "@/lib/payments/summaries/tables";
import { orders, payments } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import { readPosition, shareSummary } from "./read-position";
import { type TransferRow, transfers } from "./tables";

/**
 * A loss can be undone after it was kept back or left out of a transfer. The charges that bore it then get another
 * round, which makes that money an ordinary share again. Call it under the owner's lock.
 */
export async function reopenCharges(store: Store, ownerId: string): Promise<void> {
  const { db, clock } = store;
  let { surplus } = await readPosition(store, ownerId);
  if (surplus === 0) return;
  const settled = await db
    .select({
      bookingId: sql<string>`${openShares.bookingId}`,
      month: sql<string | null>`${openShares.month}::text`,
      amount: sql<Cents>`${openShares.amount}`,
      netted: sql<Cents>`${openShares.netted}`,
    })
    .from(currentParts(db, shareSummary, [ownerId]))
    .where(and(eq(openShares.isPayable, false), lte(openShares.earnedAt, clock.now())))
    .orderBy(desc(openShares.earnedAt));
  for (const { amount, netted, ...share } of settled) {
    const owed = Math.min(surplus, amount + netted);
    if (owed > 0 && (await reopen(store, share, Math.max(0, owed - amount)))) surplus -= owed;
  }
}

/** Stops keeping back `toRelease`, and opens each charge that can carry more. Not while one is being sent. */
async function reopen(
  { db, clock }: Store,
  { bookingId, month }: Pick<TransferRow, "bookingId" | "month">,
  toRelease: Cents,
): Promise<boolean> {
  const rows = await db
    .select({ transfer: transfers, share: sql<Cents>`${orders.total} - ${orders.commission}` })
    .from(transfers)
    .innerJoin(payments, eq(payments.id, transfers.paymentId))
    .innerJoin(orders, eq(orders.id, payments.orderId))
    .where(
      and(eq(transfers.bookingId, bookingId), sql`${transfers.month} is not distinct from ${month}::date`),
    )
    .orderBy(asc(transfers.round));
  if (rows.some(({ transfer }) => transfer.status === "queued")) return false;

  const charges = new Map<string, { last: TransferRow; left: Cents }>();
  let unreleased = toRelease;
  for (const { transfer, share } of rows) {
    const { paymentId, round, status, amount } = transfer;
    let left = charges.get(paymentId)?.left ?? share;
    if (status === "paid") {
      const released = Math.min(unreleased, transfer.netted);
      const netted = transfer.netted - released;
      unreleased -= released;
      left -= amount + netted;
      if (released > 0)
        await db
          .update(transfers)
          .set({ netted })
          .where(and(eq(transfers.paymentId, paymentId), eq(transfers.round, round)));
    }
    charges.set(paymentId, { last: transfer, left });
  }
  for (const { last, left } of charges.values()) {
    if (last.status !== "paid" || left <= 0) continue;
    await db.insert(transfers).values({
      ...last,
      round: last.round + 1,
      attempt: last.attempt + 1,
      status: "postponed",
      ...{ amount: 0, netted: 0, stripeTransferId: null, updatedAt: clock.now() },
    });
  }
  return true;
}
