import { eq } from "drizzle-orm";
import type { PaymentContext } from "@/lib/payments/context";
import { findDispute } from "@/lib/payments/disputes";
import { findPayment } from "@/lib/payments/payments";
import { payments } from "@/lib/payments/tables";
import { recordDispute } from "./record-dispute";
import { syncRefunds } from "./sync-refunds";

/** Brings a dispute into line with Stripe. While it is open, the owner's share is frozen. */
export async function syncDispute(context: PaymentContext, id: string): Promise<void> {
  const before = await findDispute(context, id);
  const theirs = await context.stripe.readDispute(id);
  const { paymentIntentId, state } = theirs;
  if (!paymentIntentId) return;
  const payment = await findPayment(context.db, eq(payments.paymentIntentId, paymentIntentId));
  if (!payment?.received) return;
  // Who bears a loss depends on which refunds went through, and their events may have been lost.
  if (state === "lost") await syncRefunds(context, paymentIntentId);

  if (!(await recordDispute(context, payment, { before, theirs }))) await syncDispute(context, id);
}
