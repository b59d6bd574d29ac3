import { and, desc, eq, isNotNull } from "drizzle-orm";
import { AppError } from "@/lib/core/app-error";
import { type Cents, toDecimal, totalOf } from "@/lib/core/money";
import type { Database } from "@/lib/platform/database";
import type { Payment } from "./payments";
import { listPayments } from "./payments";
import { listRefunds } from "./refunds";
import type { DisputeRow, OrderRow, PaymentRow } from "./tables";
import { disputes, payments } from "./tables";

interface Refundable {
  payment: Payment;
  amount: Cents;
  /** What owner and platform still have of it in the books, including what an open dispute holds back. */
  kept: Cents;
}

/** Narrows a booking's payments to that of one sale, such as a month. */
export type FromSale = Pick<OrderRow, "id"> | undefined;

/** What each payment can still give back, latest first: not what is promised already, nor what a bank took. */
export async function listRefundable(
  db: Database,
  bookingId: string,
  from?: FromSale,
): Promise<Refundable[]> {
  const isPaid = and(
    eq(payments.bookingId, bookingId),
    eq(payments.status, "paid"),
    from && eq(payments.orderId, from.id),
  );
  // A credit for the stay leaves alone what was paid for extra time.
  const paid = await listPayments(db, isPaid, isNotNull(payments.overstayId), desc(payments.createdAt));
  const disputed = await db.select().from(disputes).where(eq(disputes.bookingId, bookingId));
  const promised = await listRefunds(db, bookingId);
  return paid.map((payment) => {
    const isOwn = ({ paymentId }: { paymentId: string }) => paymentId === payment.id;
    const rest = payment.received - totalOf(promised.filter(isOwn));
    const restAfter = (gone: (dispute: DisputeRow) => Cents) =>
      Math.max(
        0,
        disputed.filter(isOwn).reduce((left, dispute) => left - gone(dispute), rest),
      );
    return { payment, amount: restAfter(({ taken }) => taken), kept: restAfter(lostTo) };
  });
}

/** What the books have written off for a dispute. */
export const lostTo = ({ loss }: DisputeRow): Cents => 0 - (loss.disputed ?? 0);

export async function readKept(db: Database, { id, bookingId }: PaymentRow): Promise<Cents> {
  return (await listRefundable(db, bookingId)).find(({ payment }) => payment.id === id)?.kept ?? 0;
}

export async function readRefundable(db: Database, bookingId: string, from?: FromSale): Promise<Cents> {
  return totalOf(await listRefundable(db, bookingId, from));
}

/** Gives all that could go back. */
export async function requireRefundable(
  db: Database,
  bookingId: string,
  amount: Cents,
  from?: FromSale,
): Promise<Cents> {
  const refundable = await readRefundable(db, bookingId, from);
  if (amount > 0 && amount <= refundable) return refundable;
  throw new AppError("invalid_input", "refund_amount", {
    field: "amount",
    params: { max: toDecimal(refundable) },
  });
}

/** What could go back if no dispute were open. */
export async function readHeldBack(db: Database, bookingId: string): Promise<Cents> {
  return (await listRefundable(db, bookingId)).reduce((sum, { kept, amount }) => sum + kept - amount, 0);
}
