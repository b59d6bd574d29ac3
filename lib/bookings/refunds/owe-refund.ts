import { z } from "zod";
import type { Cents } from "@/lib/core/money";
import { postEntry, readBalances } from "@/lib/payments/ledger";
import type { Amounts, PaymentRow, RefundBearer, RefundRow } from "@/lib/payments/tables";
import { refunds } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { recordEvent } from "../record-event";
import type { BookingRow } from "../tables";
import { listRefundable } from "./refundable";

export const refundJob = defineJob("send-refund", z.object({ refundId: z.uuid() }));

export type Debt = Pick<RefundRow, "amount" | "reason" | "borneBy"> & { note?: string };

/** Promises a guest money back, and gives what that costs the owner. Call it under the booking's lock. */
export async function oweRefund(store: Store, booking: BookingRow, debt: Debt): Promise<Cents> {
  let fromOwner = 0;
  for (const { payment, amount, debits } of await divideDebt(store.db, booking.id, debt)) {
    await postDebt(store, booking, await queueRefund(store, payment, { ...debt, amount }), debits);
    fromOwner += debits.owed_to_owners ?? 0;
  }
  return fromOwner;
}

/** Which payment gives back how much, and at whose cost. */
export async function divideDebt(db: Database, bookingId: string, debt: Pick<Debt, "amount" | "borneBy">) {
  const parts = [];
  const held = await readBalances(db, { bookingId, beforeTransfers: true });
  let left = debt.amount;
  for (const { payment, amount: refundable, kept } of await listRefundable(db, bookingId)) {
    const amount = Math.min(left, refundable);
    if (amount === 0) continue;
    const debits = debitsFor(debt.borneBy, payment, { amount, available: kept, held });
    parts.push({ payment, amount, debits });
    held.owed_to_owners -= debits.owed_to_owners ?? 0;
    held.commission -= debits.commission ?? 0;
    left -= amount;
  }
  if (left > 0) throw new Error(`Booking ${bookingId} cannot give back ${debt.amount} cents`);
  return parts;
}

export async function addRefund(store: Store, payment: PaymentRow, debt: Debt): Promise<RefundRow> {
  const now = store.clock.now();
  const { bookingId } = payment;
  const [refund] = await store.db
    .insert(refunds)
    .values({ ...debt, bookingId, paymentId: payment.id, status: "queued", createdAt: now, updatedAt: now })
    .returning();
  if (!refund) throw new Error("The refund was not stored");
  await recordEvent(store, bookingId, "refund_owed", {
    amount: debt.amount,
    reason: debt.reason,
    borne_by: debt.borneBy,
  });
  return refund;
}

export async function queueRefund(store: Store, payment: PaymentRow, debt: Debt): Promise<RefundRow> {
  const refund = await addRefund(store, payment, debt);
  await enqueue(store.db, refundJob, { refundId: refund.id }, { key: refund.id });
  return refund;
}

export function postDebt(
  store: Store,
  booking: BookingRow,
  refund: RefundRow,
  debits: Amounts,
): Promise<void> {
  const owed = Object.values(debits).reduce((sum, amount) => sum + amount, 0);
  return postEntry(store, {
    kind: "refund_owed",
    subject: refund.id,
    bookingId: booking.id,
    ownerId: booking.ownerId,
    amounts: { ...debits, owed_to_guests: -owed },
  });
}

interface Rest {
  amount: Cents;
  /** What is left of the payment. */
  available: Cents;
  /** What owner and platform still have of the booking. */
  held: Record<"owed_to_owners" | "commission", Cents>;
}

/** Who gives up what, when `amount` goes back. Neither gives more than she has: the other then gives the rest. */
export function debitsFor(
  bearer: RefundBearer,
  payment: PaymentRow,
  { amount, available, held }: Rest,
): Amounts {
  if (bearer === "platform") return { goodwill: amount };
  // As a difference of what remains, so that several part refunds add up to the commission exactly.
  const commissionOn = (rest: Cents) => Math.round((payment.commission * rest) / payment.amount);
  const inProportion = commissionOn(available) - commissionOn(available - amount);
  const wanted = bearer === "owner" ? 0 : inProportion;
  const least = amount - held.owed_to_owners;
  // More than both have goes back only when news from Stripe is late, and that news credits them in proportion.
  const commission =
    least > held.commission ? inProportion : Math.min(Math.max(wanted, least), held.commission);
  return { commission, owed_to_owners: amount - commission };
}
