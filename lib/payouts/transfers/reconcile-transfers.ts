import { and, gte, isNotNull } from "drizzle-orm";
import { z } from "zod";
import { type Difference, differences, marginsOf } from "@/lib/bookings/reconciliation/compare-with-stripe";
import { reconcileBy } from "@/lib/bookings/reconciliation/reconcile";
import type { PaymentContext } from "@/lib/payments/context";
import { transfers } from "../tables";
import { findTransfer, recordOutcome } from "./record-outcome";

/** A transfer whose reply was lost is booked. One made or reversed in Stripe's dashboard is left to staff. */
export function reconcileTransfers(context: PaymentContext): Promise<Difference[]> {
  return reconcileBy(context, { compare, mend });
}

async function compare({ db, payments: stripe }: PaymentContext, since: Date): Promise<Difference[]> {
  const { margin, earlier } = marginsOf(since);
  const ours = await db
    .select()
    .from(transfers)
    .where(and(gte(transfers.updatedAt, earlier), isNotNull(transfers.stripeTransferId)));
  const theirs = await stripe.listTransfers({ since: margin });
  return differences(
    "transfer",
    since,
    ours.map(({ stripeTransferId, amount, bookingId, updatedAt }) => ({
      id: stripeTransferId ?? "",
      state: "paid",
      moved: amount,
      bookingId,
      at: updatedAt,
    })),
    theirs.map(({ id, amount, reversed }) => ({
      id,
      state: "paid",
      moved: amount - reversed,
      paymentIntentId: null,
    })),
  );
}

async function mend(context: PaymentContext, { stripeId, bookingId }: Difference): Promise<void> {
  if (bookingId) return;
  const theirs = await context.payments.readTransfer(stripeId);
  const { data: paymentId } = z.uuid().safeParse(theirs.paymentId);
  const transfer = paymentId && (await findTransfer(context, paymentId));
  if (transfer) await recordOutcome(context, transfer, theirs);
}
