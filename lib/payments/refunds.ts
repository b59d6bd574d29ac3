import { and, asc, eq, ne } from "drizzle-orm";
import { type Cents, totalOf } from "@/lib/core/money";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import type { PaymentRow, RefundRow } from "./tables";
import { refunds } from "./tables";

/** As a driver sees it. `delayed`: it failed or is stuck at Stripe, is still owed, and staff know. */
export const refundStates = ["pending", "refunded", "delayed"] as const;

export type RefundState = (typeof refundStates)[number];

interface RefundSummary {
  amount: Cents;
  state: RefundState;
}

export function stateOf({ status, failure }: RefundRow): RefundState {
  if (status === "succeeded") return "refunded";
  return failure ? "delayed" : "pending";
}

/** Staff paid it from the platform's own bank. */
export const wentByHand = ({ status, stripeRefundId }: RefundRow) =>
  status === "succeeded" && !stripeRefundId;

export function listRefunds(db: Database, bookingId: string): Promise<RefundRow[]> {
  return db
    .select()
    .from(refunds)
    .where(and(eq(refunds.bookingId, bookingId), ne(refunds.status, "replaced")))
    .orderBy(asc(refunds.createdAt));
}

/** Also those that were replaced. */
export function refundsOf({ db }: Store, { id, bookingId }: PaymentRow): Promise<RefundRow[]> {
  return db
    .select()
    .from(refunds)
    .where(and(eq(refunds.bookingId, bookingId), eq(refunds.paymentId, id)));
}

export async function findRefund({ db }: Store, id: string): Promise<RefundRow | undefined> {
  const [refund] = await db.select().from(refunds).where(eq(refunds.id, id));
  return refund;
}

export async function updateRefund({ db, clock }: Store, { id }: RefundRow, changes: Partial<RefundRow>) {
  await db
    .update(refunds)
    .set({ ...changes, updatedAt: clock.now() })
    .where(eq(refunds.id, id));
}

export async function readRefundSummary(db: Database, bookingId: string): Promise<RefundSummary | null> {
  const rows = await listRefunds(db, bookingId);
  // The state of the part that is furthest from her.
  const state = (["delayed", "pending", "refunded"] as const).find((each) =>
    rows.some((row) => stateOf(row) === each),
  );
  return state ? { amount: totalOf(rows), state } : null;
}
