import { and, eq } from "drizzle-orm";
import { bookings } from "@/lib/bookings/tables";
import { toDecimal } from "@/lib/core/money";
import type { Database } from "@/lib/platform/database";
import { findAccount } from "./payout-account";
import { transfers } from "./tables";

/** Her part of the account export. Her identity and bank account are held by Stripe alone. */
export async function exportPayouts(db: Database, ownerId: string) {
  const account = await findAccount(db, ownerId);
  const paid = await db
    .select({ transfer: transfers, booking: bookings.reference })
    .from(transfers)
    .innerJoin(bookings, eq(bookings.id, transfers.bookingId))
    .where(and(eq(transfers.ownerId, ownerId), eq(transfers.status, "paid")))
    .orderBy(transfers.updatedAt);
  return {
    payout_account: account?.stripeAccountId
      ? { stripe_id: account.stripeAccountId, state: account.readiness }
      : null,
    transfers: paid.map(({ transfer, booking }) => ({
      at: transfer.updatedAt,
      booking,
      amount: toDecimal(transfer.amount),
      netted: toDecimal(transfer.netted),
      stripe_id: transfer.stripeTransferId,
    })),
  };
}
