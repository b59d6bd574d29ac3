import type { SQL } from "drizzle-orm";
import { and, eq, inArray, isNull } from "drizzle-orm";
import type { Database } from "@/lib/platform/database";
import type { PaymentRow, PaymentStatus, Sale } from "./tables";
import { orders, payments } from "./tables";

/** A try to collect an order, with that order. */
export type Payment = PaymentRow & { order: Sale };

export const holdingStatuses: PaymentStatus[] = ["open", "processing"];
export const unsettledStatuses: PaymentStatus[] = [...holdingStatuses, "lapsed"];

export const isHolding = ({ status }: Payment) => holdingStatuses.includes(status);
export const isUnsettled = ({ status }: Payment) => unsettledStatuses.includes(status);

/** The condition and the sorting may name columns of `payments` and of `orders`. */
export async function listPayments(
  db: Database,
  which: SQL | undefined,
  ...sorting: SQL[]
): Promise<Payment[]> {
  const rows = await db
    .select()
    .from(payments)
    .innerJoin(orders, eq(orders.id, payments.orderId))
    .where(which)
    .orderBy(...sorting);
  return rows.map((row) => ({ ...row.payments, order: row.orders as Sale }));
}

export async function findPayment(db: Database, which: SQL | undefined): Promise<Payment | undefined> {
  return (await listPayments(db, which))[0];
}

export async function reloadPayment(db: Database, { id }: { id: string }): Promise<Payment> {
  const payment = await findPayment(db, eq(payments.id, id));
  if (!payment) throw new Error(`Payment ${id} does not exist`);
  return payment;
}

/** A booking has at most one. */
export function findHoldingPayment(db: Database, bookingId: string): Promise<Payment | undefined> {
  const holds = and(inArray(payments.status, holdingStatuses), isNull(payments.overstayId));
  return findPayment(db, and(eq(payments.bookingId, bookingId), holds));
}

export async function updatePayment(
  db: Database,
  payment: Payment,
  changes: Partial<PaymentRow>,
): Promise<Payment> {
  await db.update(payments).set(changes).where(eq(payments.id, payment.id));
  return { ...payment, ...changes };
}
