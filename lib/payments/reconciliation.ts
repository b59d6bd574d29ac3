import { and, eq, gt, gte, isNotNull, sql } from "drizzle-orm";
import { dayMs } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import { raiseAlert, resolveAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import type { PaymentContext } from "./context";
import { disputes, payments, reconciliationDifferences, refunds } from "./tables";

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

/** A refund can fail weeks later, and a bank can take three months over a dispute. */
const windowDays = 100;

export type Window = Record<"since" | "theirsSince" | "oursSince", Date>;

/** We date an object when we hear of it, up to three days after Stripe, so each side is read with a margin. */
export function windowOf({ clock }: Store): Window {
  const now = clock.now().getTime();
  const ago = (days: number) => new Date(now - days * dayMs);
  return { since: ago(windowDays), theirsSince: ago(windowDays + 4), oursSince: ago(windowDays + 5) };
}

/** Charges come first, since mending a refund or a dispute needs its charge. */
export async function comparePayments(
  { db, stripe }: PaymentContext,
  { since, theirsSince, oursSince }: Window,
): Promise<Difference[]> {
  // Ours first: whatever we know by then, Stripe must know too.
  const ourCharges = await db
    .select({
      // A month that was collected from a saved method has no session.
      id: sql<string>`coalesce(${payments.sessionId}, ${payments.paymentIntentId})`,
      state: sql<string>`'paid'`,
      moved: payments.received,
      bookingId: payments.bookingId,
      at: payments.createdAt,
    })
    .from(payments)
    .where(and(gte(payments.createdAt, oursSince), gt(payments.received, 0)));
  const ourRefunds = await db
    .select()
    .from(refunds)
    .where(and(gte(refunds.updatedAt, oursSince), isNotNull(refunds.stripeRefundId)));
  const ourDisputes = await db.select().from(disputes).where(gte(disputes.openedAt, oursSince));

  const sessions = await stripe.listSessions(theirsSince);
  const collected = await stripe.listCharges(theirsSince);
  const theirRefunds = await stripe.listRefunds({ since: theirsSince });
  const theirDisputes = await stripe.listDisputes(theirsSince);

  const refundClaim = (id: string, state: string, amount: Cents): Claim =>
    state === "pending" || state === "succeeded"
      ? { id, state, moved: amount }
      : { id, state: "failed", moved: 0 };

  return [
    ...differences(
      "charge",
      since,
      ourCharges,
      [...sessions, ...collected.map((charge) => ({ ...charge, id: charge.paymentIntentId ?? "" }))]
        .filter(({ state }) => state === "paid")
        .map((charge) => ({ ...charge, moved: charge.amount })),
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

/** Records what was `found`, given what is `remaining` after mending. Staff are told of the rest, which is returned. */
export async function recordDifferences(
  { db, clock }: Store,
  { found, remaining }: Record<"found" | "remaining", Difference[]>,
): Promise<Difference[]> {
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
