import { cancelWithFullRefund } from "@/lib/bookings/changes/cancel-booking";
import { hasOpenCase } from "@/lib/bookings/is-share-frozen";
import { readHeldBack, readRefundable } from "@/lib/bookings/refunds/refundable";
import { AppError } from "@/lib/core/app-error";
import { text } from "@/lib/core/input";
import { defineAction } from "../define-action";
import { findByReference, lockByReference, referenceInput } from "./booking-by-reference";
import { cancellationEffects } from "./refund-effects";

export const cancelForDriver = defineAction({
  name: "cancel_booking",
  role: "support",
  input: referenceInput.extend({ reason: text(500).min(1) }),
  lock: lockByReference,
  async plan(context, input) {
    const booking = await findByReference(context, input);
    const { id, reference, status } = booking;
    if (status !== "confirmed")
      throw new AppError("invalid_input", status === "cancelled" ? "booking_cancelled" : "never_paid");
    const amount = (await readRefundable(context.db, id)) + (await readHeldBack(context.db, id));
    return {
      subjects: [reference],
      details: { amount },
      effects: [
        { kind: "booking_cancelled", values: { reference } },
        ...(await cancellationEffects(context, booking)),
        (await hasOpenCase(context.db, id)) && { kind: "case_stays_open", values: { reference } },
      ],
      apply: (actor) => cancelWithFullRefund(context, { actor, booking_id: id, reason: input.reason }),
    };
  },
});
