import { releaseSpace } from "@/lib/listings/availability/occupy-space";
import type { PaymentRow } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import { updateBooking } from "../find-booking";
import { recordEvent } from "../record-event";
import type { BookingRow } from "../tables";
import { shrinkBookedSpace } from "./booked-space";
import { isHolding, updatePayment } from "./payment-attempt";

/** Gives back whatever the payment still holds. Call it under the booking's lock. */
export async function endHold(
  store: Store,
  booking: BookingRow,
  payment: PaymentRow,
  status: "lapsed" | "expired" | "declined" | "rejected",
): Promise<PaymentRow> {
  const { db } = store;
  if (isHolding(payment)) {
    if (payment.kind === "extension") await shrinkBookedSpace(db, booking);
    else {
      await releaseSpace(db, booking.id);
      await updateBooking(db, booking, { status: "expired", browserKey: null, addressKey: null });
    }
    await recordEvent(store, booking.id, "hold_ended", { for: payment.kind });
  }
  // Nobody was given a link to pay, so no money can come, and the same request may start afresh.
  if (!payment.sessionId) {
    return updatePayment(db, payment, { status: "expired", idempotencyKey: null, sessionRequest: null });
  }
  return updatePayment(db, payment, { status, checkAt: store.clock.now() });
}
