import { and, eq } from "drizzle-orm";
import type { PaymentContext } from "@/lib/payments/context";
import { refreshReadiness, withOwner } from "./account/payout-account";
import { dividePayout } from "./divide-payout";
import { planTransfers } from "./pay-owner";
import { readReleased } from "./read-position";
import { transfers } from "./tables";
import { sendTransfer } from "./transfers/send-transfer";

/**
 * Sends a leaving owner all that is released, however little, and waits for Stripe's answers. It queues no
 * jobs, which would race it: the sweep follows up whatever an outage leaves.
 */
export async function payOffOwner(context: PaymentContext, ownerId: string): Promise<void> {
  if ((await refreshReadiness(context, ownerId)) !== "ready") return;
  const unsent = await withOwner(context, ownerId, async (store, account) => {
    const { shares, debt, owed } = await readReleased(store, ownerId);
    if (account && owed > 0) await planTransfers(store, account, dividePayout(shares, debt));
    return store.db
      .select({ paymentId: transfers.paymentId })
      .from(transfers)
      .where(and(eq(transfers.ownerId, ownerId), eq(transfers.status, "queued")));
  });
  for (const transfer of unsent) await sendTransfer(context, transfer);
}
