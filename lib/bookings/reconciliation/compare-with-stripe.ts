import { and, gt, gte, isNotNull, sql } from "drizzle-orm";
import { dayMs } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import type { PaymentContext } from "@/lib/payments/context";
import type { reconciliationDifferences } from "@/lib/payments/tables";
import { disputes, payments, refunds } from "@/lib/payments/tables";

export interface Difference {
  kind: (typeof reconciliationDifferences.$inferSelect)["kind"];
  stripeId: string;
  bookingId: string | null;
  /** Absent if Stripe does not know the object. */
  paymentIntentId: string | null;
  ours: Cents;
  theirs: Cents;
}

/** One side's word on an object: how it stands, and the cents that it has moved. */
interface Claim {
  id: string;
  state: string;
  moved: Cents;
}

type Ours = Claim & { bookingId: string; at: Date };
type Theirs = Claim & { paymentIntentId: string | null };

/** We date an object when we hear of it, up to three days after Stripe, so each side is read with a margin. */
export function marginsOf(since: Date): { margin: Date; earlier: Date } {
  const margin = new Date(since.getTime() - 4 * dayMs);
  return { margin, earlier: new Date(margin.getTime() - dayMs) };
}

/** Charges come first, since mending a refund or a dispute needs its charge. */
export async function compareWithStripe(
  { db, payments: stripe }: PaymentContext,
  since: Date,
): Promise<Difference[]> {
  const { margin, earlier } = marginsOf(since);

  // Ours first: whatever we know by then, Stripe must know too.
  const ourCharges = await db
    .select({
      id: sql<string>`${payments.sessionId}`,
      state: sql<string>`'paid'`,
      moved: payments.received,
      bookingId: payments.bookingId,
      at: payments.createdAt,
    })
    .from(payments)
    .where(and(gte(payments.createdAt, earlier), gt(payments.received, 0)));
  const ourRefunds = await db
    .select()
    .from(refunds)
    .where(and(gte(refunds.updatedAt, earlier), isNotNull(refunds.stripeRefundId)));
  const ourDisputes = await db.select().from(disputes).where(gte(disputes.openedAt, earlier));

  const sessions = await stripe.listSessions(margin);
  const theirRefunds = await stripe.listRefunds({ since: margin });
  const theirDisputes = await stripe.listDisputes(margin);

  const refundClaim = (id: string, state: string, amount: Cents): Claim =>
    state === "pending" || state === "succeeded"
      ? { id, state, moved: amount }
      : { id, state: "failed", moved: 0 };

  return [
    ...differences(
      "charge",
      since,
      ourCharges,
      sessions
        .filter(({ state }) => state === "paid")
        .map((session) => ({ ...session, moved: session.amount })),
    ),
    ...differences(
      "refund",
      since,
      ourRefunds.map((row) => ({
        ...row,
        ...refundClaim(row.stripeRefundId ?? "", row.status, row.amount),
        at: row.createdAt,
      })),
      theirRefunds.map((refund) => ({ ...refund, ...refundClaim(refund.id, refund.state, refund.amount) })),
    ),
    ...differences(
      "dispute",
      since,
      ourDisputes.map((row) => ({ ...row, state: row.status, moved: row.taken, at: row.openedAt })),
      theirDisputes.map((dispute) => ({ ...dispute, moved: dispute.taken })),
    ),
  ];
}

export function differences(
  kind: Difference["kind"],
  since: Date,
  ours: Ours[],
  theirs: Theirs[],
): Difference[] {
  const unmatched = new Map(ours.map((claim) => [claim.id, claim]));
  const found: Difference[] = [];
  for (const { id, state, moved, paymentIntentId } of theirs) {
    const our = unmatched.get(id);
    unmatched.delete(id);
    // We keep only the latest attempt at a refund, so Stripe's earlier, failed ones have no row here.
    if (our ? our.state === state && our.moved === moved : state === "failed") continue;
    found.push({
      kind,
      stripeId: id,
      bookingId: our?.bookingId ?? null,
      paymentIntentId,
      ours: our?.moved ?? 0,
      theirs: moved,
    });
  }
  for (const { id, bookingId, moved, at } of unmatched.values()) {
    if (at >= since)
      found.push({ kind, stripeId: id, bookingId, paymentIntentId: null, ours: moved, theirs: 0 });
  }
  return found;
}
