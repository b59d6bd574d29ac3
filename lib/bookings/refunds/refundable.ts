import { and, desc, eq, ne } from "drizzle-orm";
import type { Cents } from "@/lib/core/money";
import type { Database } from "@/lib/platform/database";
import { disputes, type PaymentRow, payments } from "../tables";
import { listRefunds, totalOf } from "./refund-summary";

export interface Refundable {
  payment: PaymentRow;
  amount: Cents;
  /** What owner and platform still have of it in the books, including what an open dispute holds back. */
  kept: Cents;
}

/** What each payment can still give back, latest first: not what is promised already, nor what a bank took. */
export async function listRefundable(db: Database, bookingId: string): Promise<Refundable[]> {
  const paid = await db
    .select()
    .from(payments)
    .where(and(eq(payments.bookingId, bookingId), eq(payments.status, "paid")))
    .orderBy(desc(payments.createdAt));
  const taken = await db
    .select()
    .from(disputes)
    .where(and(eq(disputes.bookingId, bookingId), eq(disputes.withdrawn, true), ne(disputes.status, "won")));
  const promised = await listRefunds(db, bookingId);
  const lost = taken.filter(({ status }) => status === "lost");
  return paid.map((payment) => {
    const restAfter = (gone: { paymentId: string; amount: Cents }[]) =>
      Math.max(0, payment.received - totalOf(gone.filter(({ paymentId }) => paymentId === payment.id)));
    return { payment, amount: restAfter([...promised, ...taken]), kept: restAfter([...promised, ...lost]) };
  });
}

export async function readRefundable(db: Database, bookingId: string): Promise<Cents> {
  return totalOf(await listRefundable(db, bookingId));
}

/** What could go back if no dispute were open. */
export async function readHeldBack(db: Database, bookingId: string): Promise<Cents> {
  return (await listRefundable(db, bookingId)).reduce((sum, { kept, amount }) => sum + kept - amount, 0);
}
