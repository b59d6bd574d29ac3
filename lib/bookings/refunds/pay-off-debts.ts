import { and, eq } from "drizzle-orm";
import type { Cents } from "@/lib/core/money";
import type { PaymentRow, RefundRow } from "@/lib/payments/tables";
import { refunds } from "@/lib/payments/tables";
import { resolveAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import { updateRefund } from "./advance-refund";

export function refundsOf({ db }: Store, { id, bookingId }: PaymentRow): Promise<RefundRow[]> {
  return db
    .select()
    .from(refunds)
    .where(and(eq(refunds.bookingId, bookingId), eq(refunds.paymentId, id)));
}

/**
 * Money reached the guest by another road: Stripe's dashboard, or her bank. It counts first against
 * what we owed her and could not send, so that she is not paid twice. Gives the part that did.
 */
export async function payOffDebts(
  store: Store,
  payment: PaymentRow,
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
      if (rest === 0) await resolveAlert(store, "refund_failed", debt.id);
      left -= covered;
    }
  }
  return amount - left;
}
