import { and, gte, isNotNull } from "drizzle-orm";
import { z } from "zod";
import type { PaymentContext } from "@/lib/payments/context";
import {
  type Difference,
  differences,
  recordDifferences,
  type Window,
  windowOf,
} from "@/lib/payments/reconciliation";
import { findTransfer, recordOutcome } from "./send-transfer";
import { transfers } from "./tables";

/** A transfer whose reply was lost is booked. One made or reversed in Stripe's dashboard is left to staff. */
export async function reconcileTransfers(context: PaymentContext): Promise<Difference[]> {
  const window = windowOf(context);
  const found = await compare(context, window);
  if (found.length === 0) return [];
  for (const difference of found) await mend(context, difference);
  return recordDifferences(context, { found, remaining: await compare(context, window) });
}

async function compare({ db, stripe }: PaymentContext, window: Window): Promise<Difference[]> {
  const ours = await db
    .select()
    .from(transfers)
    .where(and(gte(transfers.updatedAt, window.oursSince), isNotNull(transfers.stripeTransferId)));
  const theirs = await stripe.listTransfers({ since: window.theirsSince });
  return differences(
    "transfer",
    window.since,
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
  const theirs = await context.stripe.readTransfer(stripeId);
  const { data: paymentId } = z.uuid().safeParse(theirs.paymentId);
  const transfer = paymentId && (await findTransfer(context, paymentId, theirs.round));
  if (transfer) await recordOutcome(context, transfer, theirs);
}
