import { and, eq, gte, lt, or } from "drizzle-orm";
import { z } from "zod";
import { dayMs } from "@/lib/core/brussels-time";
import type { PaymentContext } from "@/lib/payments/context";
import { findPayment } from "@/lib/payments/payments";
import {
  comparePayments,
  type Difference,
  recordDifferences,
  type Window,
  windowOf,
} from "@/lib/payments/reconciliation";
import { disputes, payments } from "@/lib/payments/tables";
import { settlePayment } from "../checkout/settle-payment";
import { syncDispute } from "./sync-dispute";
import { syncRefunds } from "./sync-refunds";

/**
 * Compares every recent charge, refund and dispute with Stripe and records each difference. One that
 * a lost webhook explains is mended on the spot. Staff are told of the others, which are returned.
 */
export async function reconcile(context: PaymentContext): Promise<Difference[]> {
  const window = windowOf(context);
  for (const { id } of await listOutlasting(context, window)) await syncDispute(context, id);

  const found = await comparePayments(context, window);
  if (found.length === 0) return [];
  for (const difference of found) await mend(context, difference);
  return recordDifferences(context, { found, remaining: await comparePayments(context, window) });
}

const appealDays = 365;

/** Disputes from before the window that may still change: an appeal can follow a loss by months. */
function listOutlasting({ db, clock }: PaymentContext, { since }: Window) {
  const lostSince = new Date(clock.now().getTime() - appealDays * dayMs);
  const mayBeAppealed = and(eq(disputes.status, "lost"), gte(disputes.closedAt, lostSince));
  return db
    .select({ id: disputes.id })
    .from(disputes)
    .where(and(lt(disputes.openedAt, since), or(eq(disputes.status, "open"), mayBeAppealed)));
}

async function mend(context: PaymentContext, { kind, stripeId, paymentIntentId }: Difference): Promise<void> {
  if (kind === "refund") return syncRefunds(context, paymentIntentId);
  if (kind === "dispute") {
    if (paymentIntentId) await syncDispute(context, stripeId);
    return;
  }
  const payment =
    stripeId === paymentIntentId
      ? await findCollected(context, stripeId)
      : await findPayment(context.db, eq(payments.sessionId, stripeId));
  if (payment) await settlePayment(context, payment);
}

/** A lost reply left us without Stripe's id, so the charge itself must say which payment it is. */
async function findCollected({ db, stripe }: PaymentContext, paymentIntentId: string) {
  const { data: id } = z.uuid().safeParse((await stripe.readCharge(paymentIntentId)).paymentId);
  return id ? findPayment(db, eq(payments.id, id)) : undefined;
}
