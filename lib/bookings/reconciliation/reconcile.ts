import { and, eq, lt } from "drizzle-orm";
import { dayMs } from "@/lib/core/brussels-time";
import type { PaymentContext } from "@/lib/payments/context";
import { disputes, payments, reconciliationDifferences } from "@/lib/payments/tables";
import { raiseAlert, resolveAlert } from "@/lib/platform/alerts";
import { findPayment } from "../checkout/payment-attempt";
import { settlePayment } from "../checkout/settle-payment";
import { takeInDispute } from "../disputes/take-in-dispute";
import { syncRefunds } from "../refunds/sync-refunds";
import { compareWithStripe, type Difference } from "./compare-with-stripe";

/** A refund can fail weeks later, and a bank can take three months over a dispute. */
const windowDays = 100;

const windowStart = ({ clock }: PaymentContext) => new Date(clock.now().getTime() - windowDays * dayMs);

/**
 * Compares every recent charge, refund and dispute with Stripe and records each difference. One that
 * a lost webhook explains is mended on the spot. Staff are told of the others, which are returned.
 */
export async function reconcile(context: PaymentContext): Promise<Difference[]> {
  // With an appeal, a dispute can outlast the window.
  const overdue = await context.db
    .select({ id: disputes.id })
    .from(disputes)
    .where(and(eq(disputes.status, "open"), lt(disputes.openedAt, windowStart(context))));
  for (const { id } of overdue) await takeInDispute(context, id);
  return reconcileBy(context, { compare: compareWithStripe, mend: mendPayment });
}

interface Method {
  compare(context: PaymentContext, since: Date): Promise<Difference[]>;
  mend(context: PaymentContext, difference: Difference): Promise<void>;
}

export async function reconcileBy(context: PaymentContext, { compare, mend }: Method): Promise<Difference[]> {
  const { db, clock } = context;
  const since = windowStart(context);
  const found = await compare(context, since);
  for (const difference of found) await mend(context, difference);
  const remaining = found.length > 0 ? await compare(context, since) : [];

  // What the second look alone shows is a payment under way, and is left for the next run.
  const stubborn = remaining.filter((difference) =>
    found.some((first) => first.stripeId === difference.stripeId),
  );
  await db.transaction(async (tx) => {
    const now = clock.now();
    const table = reconciliationDifferences;
    for (const { kind, stripeId, bookingId, ours, theirs } of found) {
      const isMended = !stubborn.some((difference) => difference.stripeId === stripeId);
      const state = { ours, theirs, resolvedAt: isMended ? now : null };
      const [known] = await tx
        .select()
        .from(table)
        .where(and(eq(table.kind, kind), eq(table.stripeId, stripeId)));
      // Staff may have settled one that no program can mend. It comes back only if the amounts change.
      if (known && !isMended && known.ours === ours && known.theirs === theirs) continue;
      await tx
        .insert(table)
        .values({ kind, stripeId, bookingId, foundAt: now, ...state })
        .onConflictDoUpdate({ target: [table.kind, table.stripeId], set: state });
      const details = { stripe_id: stripeId, amount: theirs - ours, cause: kind };
      if (isMended) await resolveAlert({ db: tx, clock }, "reconciliation", stripeId);
      else await raiseAlert({ db: tx, clock }, { kind: "reconciliation", key: stripeId, bookingId, details });
    }
  });
  return stubborn;
}

async function mendPayment(
  context: PaymentContext,
  { kind, stripeId, paymentIntentId }: Difference,
): Promise<void> {
  if (kind === "refund") return syncRefunds(context, paymentIntentId);
  if (kind === "dispute") {
    if (paymentIntentId) await takeInDispute(context, stripeId);
    return;
  }
  const payment = await findPayment(context.db, eq(payments.sessionId, stripeId));
  if (payment) await settlePayment(context, payment);
}
