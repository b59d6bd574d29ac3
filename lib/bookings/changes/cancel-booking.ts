import { z } from "zod";
import type { Actor } from "@/lib/core/actor";
import { isStaff } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { optional, parseInput, text } from "@/lib/core/input";
import type { Cents } from "@/lib/core/money";
import { toDecimal } from "@/lib/core/money";
import { amountInput } from "@/lib/core/public-price";
import { isFreeToCancel } from "@/lib/core/terms";
import { findHoldingPayment } from "@/lib/payments/payments";
import { readHeldBack, readRefundable } from "@/lib/payments/refundable";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { closePayment } from "../checkout/settle-payment";
import { bookingNotFound, findById, withBooking, withPass } from "../find-booking";
import type { PublicBooking } from "../get-booking";
import { publicBooking } from "../get-booking";
import type { BookingRow } from "../tables";
import { requireActive } from "../terms";
import { type Action, transition } from "../transitions";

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

/** What a driver gets back if she cancels at this moment. */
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

/** The driver cancels. Doing it again changes nothing. */
export function cancelBooking(
  context: Store,
  input: { pass: unknown; expected_refund?: unknown },
): Promise<PublicBooking> {
  return withPass(context, input.pass, async (store, booking) => {
    const { expected_refund = 0 } = parseInput(cancelInput, input);
    if (booking.status === "cancelled") return publicBooking(store.db, booking);
    const at = store.clock.now();
    requireActive(booking, at);
    const { free, refund } = await previewCancellation(store.db, booking, at);
    if (refund < expected_refund) {
      throw new AppError("price_changed", "refund", {
        field: "expected_refund",
        params: { refund: toDecimal(refund) },
      });
    }
    return cancel(store, booking, { name: free ? "cancel" : "forfeit", by: "guest", refund, at });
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
    return cancel(store, booking, { name: "cancel", by: isOwner ? "owner" : "staff", refund, reason, at });
  });
}

async function cancel(store: Store, booking: BookingRow, action: Action): Promise<PublicBooking> {
  // The sweeper closes its session, and refunds it if it was paid meanwhile.
  const hold = await findHoldingPayment(store.db, booking.id);
  if (hold) await closePayment(store, hold, "lapsed");
  return publicBooking(store.db, await transition(store, booking, action));
}
