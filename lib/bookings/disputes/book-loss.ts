import { eq } from "drizzle-orm";
import type { Cents } from "@/lib/core/money";
import { postEntry, readBalances, reversed } from "@/lib/payments/ledger";
import type { Amounts, DisputeRow, PaymentRow } from "@/lib/payments/tables";
import { disputes } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import { updateRefund } from "../refunds/advance-refund";
import { addRefund, debitsFor } from "../refunds/owe-refund";
import { payOffDebts } from "../refunds/pay-off-debts";
import { readKept } from "../refunds/refundable";
import type { BookingRow } from "../tables";

interface Loss {
  booking: BookingRow;
  payment: PaymentRow;
  dispute: DisputeRow;
  /** All that the dispute has cost by now. */
  amount: Cents;
}

/** Replaces the loss that an earlier verdict put in the books. Call it under the booking's lock. */
export async function bookLoss(store: Store, { booking, payment, dispute, amount }: Loss): Promise<void> {
  const entry = {
    subject: `${dispute.id}.${dispute.revision}`,
    bookingId: booking.id,
    ownerId: booking.ownerId,
  };
  const remember = (loss: Amounts) =>
    store.db.update(disputes).set({ loss }).where(eq(disputes.id, dispute.id));

  await postEntry(store, { ...entry, kind: "dispute_overturned", amounts: reversed(dispute.loss) });
  await remember({});
  // The earlier loss stood in for a refund, which is then owed again.
  const { owed_to_guests: owed } = dispute.loss;
  if (owed) {
    const refund = await addRefund(store, payment, { amount: owed, reason: "overturned", borneBy: "shared" });
    await updateRefund(store, refund, { status: "failed", failure: "charge_disputed" });
  }

  const loss = await divideLoss(store, payment, amount);
  await postEntry(store, { ...entry, kind: "dispute_lost", amounts: loss });
  await remember(loss);
}

/** Owner and platform give up what they still had of the payment, and the platform bears any more. */
async function divideLoss(store: Store, payment: PaymentRow, amount: Cents): Promise<Amounts> {
  if (amount === 0) return {};
  const available = await readKept(store.db, payment);
  const held = await readBalances(store.db, { bookingId: payment.bookingId, beforeTransfers: true });
  const owed = await payOffDebts(store, payment, { amount, available });
  const shared = Math.min(amount - owed, available);
  return {
    ...debitsFor("shared", payment, { amount: shared, available, held }),
    owed_to_guests: owed,
    goodwill: amount - owed - shared,
    disputed: -amount,
  };
}
