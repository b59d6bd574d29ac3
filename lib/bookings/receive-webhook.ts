import { eq } from "drizzle-orm";
import { z } from "zod";
import type { PaymentContext } from "@/lib/payments/context";
import { findPayment } from "@/lib/payments/payments";
import { payments } from "@/lib/payments/tables";
import type { Webhook } from "@/lib/stripe/webhooks";
import { settlePayment } from "./checkout/settle-payment";
import { syncDispute } from "./money/sync-dispute";
import { syncRefunds } from "./money/sync-refunds";
import { syncMandate } from "./monthly/lost-method";

/** Returns once the change is committed. What is not ours is ignored here, and found by reconciliation. */
export async function receiveWebhook(context: PaymentContext, webhook: Webhook): Promise<void> {
  const changed = context.stripe.readWebhook(webhook);
  if (changed?.kind === "session") {
    const payment = await findPayment(context.db, eq(payments.sessionId, changed.id));
    if (payment) await settlePayment(context, payment);
  } else if (changed?.kind === "charge") {
    // A reply that was lost has left no id of Stripe's here.
    const { data: id } = z.uuid().safeParse((await context.stripe.readCharge(changed.id)).paymentId);
    const payment = id && (await findPayment(context.db, eq(payments.id, id)));
    if (payment) await settlePayment(context, payment);
  } else if (changed?.kind === "mandate") {
    await syncMandate(context, changed.id);
  } else if (changed?.kind === "refund") {
    await syncRefunds(context, (await context.stripe.readRefund(changed.id)).paymentIntentId);
  } else if (changed?.kind === "dispute") {
    await syncDispute(context, changed.id);
  }
}
