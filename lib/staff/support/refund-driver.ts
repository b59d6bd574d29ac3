import { refundBooking, refundInput, requireRefundable } from "@/lib/bookings/refunds/refund-booking";
import { toDecimal } from "@/lib/core/money";
import { defineAction } from "../define-action";
import { findByReference, lockByReference, referenceInput } from "./booking-by-reference";
import { refundEffects } from "./refund-effects";

export const refundDriver = defineAction({
  name: "refund_booking",
  role: "support",
  input: referenceInput.extend(refundInput.omit({ booking_id: true }).shape),
  lock: lockByReference,
  async plan(context, input) {
    const booking = await findByReference(context, input);
    const { amount, borne_by } = input;
    const refundable = await requireRefundable(context.db, booking.id, amount);
    const division = await refundEffects(context, booking, { amount, borneBy: borne_by });
    return {
      subjects: [booking.reference],
      details: { amount, borne_by },
      effects: [
        ...division,
        { kind: "left_to_refund", amount: refundable - amount },
        booking.status === "confirmed" && { kind: "booking_stands" },
        division.some(({ kind }) => kind === "owner_bears") && { kind: "owner_told" },
      ],
      apply: (actor) =>
        refundBooking(context, { ...input, actor, booking_id: booking.id, amount: toDecimal(amount) }),
    };
  },
});
