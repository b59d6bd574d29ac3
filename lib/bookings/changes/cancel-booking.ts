import { z } from "zod";
import type { Actor } from "@/lib/core/actor";
import { isStaff } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { optional, parseInput, text } from "@/lib/core/input";
import type { Cents } from "@/lib/core/money";
import { toDecimal } from "@/lib/core/money";
import { releaseSpace } from "@/lib/listings/availability/occupy-space";
import { readHeldBack, readRefundable } from "@/lib/payments/refundable";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { amountInput } from "../checkout/checkout-input";
import { endHold } from "../checkout/end-hold";
import { findHoldingPayment } from "../checkout/payment-attempt";
import { bookingNotFound, findById, updateBooking, withBooking, withPass } from "../find-booking";
import type { PublicBooking } from "../get-booking";
import { publicBooking } from "../get-booking";
import { queueMail } from "../mail/queue-mail";
import { refundInFull } from "../money/refund-booking";
import { recordEvent } from "../record-event";
import type { BookingRow, Party } from "../tables";
import { isFreeToCancel, requireActive, wasCancelledWithRefund } from "../terms";

/** The body of `POST /api/v1/bookings/{pass}/cancel`. */
export const cancelInput = z.object({
  expected_refund: optional(amountInput).describe(
    "The refund that the guest was shown. If it has since become less, nothing is cancelled.",
  ),
});

export interface DriverCancellation {
  free: boolean;
  refund: Cents;
  /** She gets this too, once her bank has decided a dispute. */
  afterDispute: Cents;
}

/** What a guest gets back if she cancels at this moment. */
export async function previewCancellation(
  db: Database,
  booking: BookingRow,
  at: Date,
): Promise<DriverCancellation> {
  if (!isFreeToCancel(booking, at)) return { free: false, refund: 0, afterDispute: 0 };
  return {
    free: true,
    refund: await readRefundable(db, booking.id),
    afterDispute: await readHeldBack(db, booking.id),
  };
}

/** The guest cancels. Doing it again changes nothing. */
export function cancelBooking(
  context: Store,
  input: { pass: unknown; expected_refund?: unknown },
): Promise<PublicBooking> {
  return withPass(context, input.pass, async (store, booking) => {
    const { expected_refund = 0 } = parseInput(cancelInput, input);
    if (booking.status === "cancelled") return publicBooking(store.db, booking);
    const at = store.clock.now();
    requireActive(booking, at);
    const { refund } = await previewCancellation(store.db, booking, at);
    if (refund < expected_refund) {
      throw new AppError("price_changed", "refund", {
        field: "expected_refund",
        params: { refund: toDecimal(refund) },
      });
    }
    return publicBooking(store.db, await cancel(store, booking, { by: "guest", refund, at }));
  });
}

/** The spot's owner, until the stay ends, or support, at any time, cancels a booking or a hold. All goes back. */
export async function cancelWithFullRefund(
  context: Store,
  input: { actor: Actor; booking_id: unknown; reason?: unknown },
): Promise<PublicBooking> {
  const { actor } = input;
  const { id, ownerId } = await findById(context.db, input.booking_id);
  const isSupport = isStaff(actor, "support");
  const isOwner = actor.kind === "user" && actor.userId === ownerId;
  if (!isOwner && !isSupport) throw bookingNotFound();
  const { reason } = parseInput(z.object({ reason: optional(text(500)) }), input);

  return withBooking(context, id, async (store, booking) => {
    if (booking.status === "cancelled") return publicBooking(store.db, booking);
    const at = store.clock.now();
    if (booking.status === "confirmed" && !isSupport) requireActive(booking, at);
    const refund = await readRefundable(store.db, id);
    return publicBooking(
      store.db,
      await cancel(store, booking, { by: isOwner ? "owner" : "staff", refund, reason, at }),
    );
  });
}

async function cancel(
  store: Store,
  booking: BookingRow,
  { by, refund, reason, at }: { by: Party; refund: Cents; reason?: string; at: Date },
): Promise<BookingRow> {
  const { db } = store;
  const bookingId = booking.id;
  // The sweeper closes its session, and refunds it if it was paid meanwhile.
  const hold = await findHoldingPayment(db, bookingId);
  if (hold) await endHold(store, booking, hold, "lapsed");
  await releaseSpace(db, bookingId);
  await recordEvent(store, bookingId, "cancelled", { by, refund, reason: reason ?? null });
  const cancelled = await updateBooking(db, booking, {
    status: "cancelled",
    cancelledAt: at,
    cancelledBy: by,
  });
  if (wasCancelledWithRefund(cancelled)) await refundInFull(store, cancelled, reason);
  if (booking.confirmedAt) {
    await queueMail(store, { bookingId, kind: "cancellation", amount: refund });
    await queueMail(store, { bookingId, kind: "owner_cancellation" });
  }
  return cancelled;
}
