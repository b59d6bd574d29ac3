import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { Cents } from "@/lib/core/money";
import { raiseAlert, resolveAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { defineJob, enqueue } from "@/lib/platform/queue";
import type { StripeRefund } from "@/lib/stripe/refunds";
import { type BookingRef, monthOfSale, postToOrder, readBalances } from "./ledger";
import type { Payment } from "./payments";
import { type RefundSource, splitLoss, splitOverPayments } from "./refund-split";
import { listRefundable, readHeldBack, readKept, readRefundable } from "./refundable";
import { refundsOf, updateRefund } from "./refunds";
import { type Amounts, type RefundRow, refunds } from "./tables";

// Call all of these under the booking's lock.

export const refundJob = defineJob("send-refund", z.object({ refundId: z.uuid() }));

export const queueRefundJob = (db: Database, refundId: string) =>
  enqueue(db, refundJob, { refundId }, { key: refundId });

type Debt = Pick<RefundRow, "amount" | "reason" | "borneBy"> & { note?: string };

/** Promises a driver money back: one refund for each payment that it comes from. */
export async function oweRefund(store: Store, booking: BookingRef, debt: Debt, source?: RefundSource) {
  const owed: RefundRow[] = [];
  let fromOwner = 0;
  for (const { payment, amount, debits, isDisputed } of await splitOverPayments(
    store.db,
    booking.id,
    debt,
    source,
  )) {
    const refund = await (isDisputed ? addBlockedRefund : refundPayment)(store, payment, { ...debt, amount });
    await postDebt(store, booking, payment, refund, debits);
    owed.push(refund);
    fromOwner += debits.owed_to_owners ?? 0;
  }
  return { owed, fromOwner };
}

/**
 * Promises all that is left of a booking, and leaves no share and no commission on it. What a dispute holds
 * back waits, so call it again after the verdict.
 */
export async function oweAll(store: Store, booking: BookingRef, note?: string): Promise<RefundRow[]> {
  const { db } = store;
  const bookingId = booking.id;
  const amount = await readRefundable(db, bookingId);
  const { owed } = await oweRefund(store, booking, { amount, reason: "cancelled", note, borneBy: "shared" });
  if ((await readHeldBack(db, bookingId)) > 0) return owed;

  // Whatever they still have is there because the platform bore an earlier refund for a stay that stood.
  const paid = await listRefundable(db, bookingId);
  for (const [month, payment] of new Map(paid.map(({ payment }) => [monthOfSale(payment.order), payment]))) {
    const { owed_to_owners, commission } = await readBalances(db, {
      bookingId,
      month,
      beforeTransfers: true,
    });
    await postToOrder(store, booking, payment, {
      kind: "goodwill_recovered",
      subject: randomUUID(),
      amounts: { owed_to_owners, commission, goodwill: -owed_to_owners - commission },
    });
  }
  return owed;
}

/** Books a refund that staff made in Stripe's dashboard. What pays off no debt is a new loss. */
export async function oweDashboardRefund(
  store: Store,
  booking: BookingRef,
  payment: Payment,
  { id, amount }: StripeRefund,
) {
  const available = await readKept(store.db, payment);
  const fresh = amount - (await payOffDebts(store, payment, { amount, available }));
  const refund = await addRefund(store, payment, { amount, reason: "dashboard", borneBy: "shared" });
  const debits = await splitLoss(store.db, payment, { amount: fresh, available });
  await postDebt(store, booking, payment, refund, debits);
  if (fresh > 0) {
    const details = { amount, stripe_id: id };
    await raiseAlert(store, { kind: "dashboard_refund", key: id, bookingId: booking.id, details });
  }
  return { refund, fromOwner: debits.owed_to_owners ?? 0 };
}

/** Queues a refund that the caller puts in the ledger. */
export async function refundPayment(store: Store, payment: Payment, debt: Debt): Promise<RefundRow> {
  const refund = await addRefund(store, payment, debt);
  await queueRefundJob(store.db, refund.id);
  return refund;
}

/** A refund that goes out if a dispute is won, and that the bank's money replaces if it is lost. */
export async function addBlockedRefund(store: Store, payment: Payment, debt: Debt): Promise<RefundRow> {
  const refund = await addRefund(store, payment, debt);
  await updateRefund(store, refund, { status: "failed", failure: "charge_disputed" });
  return refund;
}

async function addRefund(store: Store, payment: Payment, debt: Debt): Promise<RefundRow> {
  const now = store.clock.now();
  const { id: paymentId, bookingId } = payment;
  const [refund] = await store.db
    .insert(refunds)
    .values({ ...debt, bookingId, paymentId, status: "queued", createdAt: now, updatedAt: now })
    .returning();
  if (!refund) throw new Error("The refund was not stored");
  return refund;
}

/**
 * Money reached the driver by another road: Stripe's dashboard, or her bank. It counts first against
 * what we owed her and could not send, so that she is not paid twice. Gives the part that did.
 */
export async function payOffDebts(
  store: Store,
  payment: Payment,
  { amount, available }: { amount: Cents; available: Cents },
): Promise<Cents> {
  const owed = await refundsOf(store, payment);
  let left = amount;
  for (const status of ["failed", "queued"]) {
    for (const debt of owed.filter((row) => row.status === status)) {
      // A queued refund gives way only as far as the payment cannot bear both.
      const covered = Math.min(debt.amount, status === "failed" ? left : left - available);
      if (covered <= 0) continue;
      const rest = debt.amount - covered;
      await updateRefund(store, debt, { amount: rest, status: rest === 0 ? "replaced" : debt.status });
      // An alert that stands names the earlier amount.
      await resolveAlert(store, "refund_failed", debt.id);
      if (rest > 0 && status === "failed") await alertStillOwed(store, { ...debt, amount: rest });
      left -= covered;
    }
  }
  return amount - left;
}

export function alertStillOwed(store: Store, { id, bookingId, amount, failure }: RefundRow): Promise<void> {
  return raiseAlert(store, {
    kind: "refund_failed",
    key: id,
    bookingId,
    details: { amount, cause: failure },
  });
}

function postDebt(
  store: Store,
  booking: BookingRef,
  payment: Payment,
  refund: RefundRow,
  debits: Amounts,
): Promise<void> {
  const owed = Object.values(debits).reduce((sum, amount) => sum + amount, 0);
  return postToOrder(store, booking, payment, {
    kind: "refund_owed",
    subject: refund.id,
    amounts: { ...debits, owed_to_guests: -owed },
  });
}
