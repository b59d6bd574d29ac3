import { and, eq, inArray } from "drizzle-orm";
import { bookings } from "@/lib/bookings/tables";
import { toDecimal } from "@/lib/core/money";
import type { Database } from "@/lib/platform/database";
import { inBatches } from "@/lib/platform/in-batches";
import { findAccount } from "./payout-account";
import { transfers } from "./tables";

/** Her part of the account export. Her identity and bank account are held by Stripe alone. */
export async function exportPayouts(db: Database, ownerId: string) {
  const account = await findAccount(db, ownerId);
  return {
    payout_account: account?.stripeAccountId
      ? { stripe_id: account.stripeAccountId, state: account.readiness }
      : null,
    transfers: eachTransfer(db, ownerId),
  };
}

async function* eachTransfer(db: Database, ownerId: string) {
  const { paymentId, updatedAt: at, amount, netted, stripeTransferId } = transfers;
  const ids = db
    .select({ key: paymentId })
    .from(transfers)
    .where(and(eq(transfers.ownerId, ownerId), eq(transfers.status, "paid")))
    .orderBy(at, paymentId);
  const read = (some: string[]) =>
    db
      .select({ at, booking: bookings.reference, amount, netted, stripe_id: stripeTransferId })
      .from(transfers)
      .innerJoin(bookings, eq(bookings.id, transfers.bookingId))
      .where(inArray(paymentId, some))
      .orderBy(at, paymentId);
  for await (const row of inBatches(db, ids, read))
    yield { ...row, amount: toDecimal(row.amount), netted: toDecimal(row.netted) };
}
