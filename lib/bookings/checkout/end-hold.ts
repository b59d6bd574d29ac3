import type { Payment } from "@/lib/payments/payments";
import { findHoldingPayment, isHolding, updatePayment } from "@/lib/payments/payments";
import type { Store } from "@/lib/platform/context";
import { occupy } from "../periods";
import { recordEvent } from "../record-event";
import type { BookingRow } from "../tables";
import { transition } from "../transitions";

type Unpaid = "lapsed" | "expired" | "declined" | "rejected";

/** Gives back whatever time the payment still holds, and closes it. Call it under the booking's lock. */
export async function endHold(
  store: Store,
  booking: BookingRow,
  payment: Payment,
  status: Unpaid,
): Promise<Payment> {
  if (isHolding(payment)) {
    if (payment.order.kind === "stay") await transition(store, booking, { name: "expire" });
    else if (payment.order.kind === "extension" || payment.order.kind === "move")
      await occupy(store, booking, [booking.stay]);
  }
  return closePayment(store, payment, status);
}

/**
 * Gives back the time of an unpaid move that can no longer be made as it was billed. Call it under the booking's
 * lock. The sweeper closes its session, and refunds it if it was paid meanwhile.
 */
export async function giveUpMove(store: Store, booking: BookingRow): Promise<void> {
  const hold = await findHoldingPayment(store.db, booking.id);
  if (hold?.order.kind === "move") await endHold(store, booking, hold, "lapsed");
}

/** Call it under the booking's lock, and see to the time that the payment held. */
export async function closePayment(store: Store, payment: Payment, status: Unpaid): Promise<Payment> {
  const { db } = store;
  if (isHolding(payment))
    await recordEvent(store, payment.bookingId, "hold_ended", { for: payment.order.kind });
  // Nobody was given a link to pay, so no money can come, and the same request may start afresh.
  if (!payment.sessionId && !payment.chargeRequest) {
    return updatePayment(db, payment, { status: "expired", idempotencyKey: null, sessionRequest: null });
  }
  return updatePayment(db, payment, { status, checkAt: store.clock.now() });
}
