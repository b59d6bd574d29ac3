import { z } from "zod";
import { findById, withBooking } from "@/lib/bookings/find-booking";
import { findRefund } from "@/lib/bookings/refunds/advance-refund";
import { retryRefund } from "@/lib/bookings/refunds/retry-refund";
import { AppError } from "@/lib/core/app-error";
import { defineAction } from "../define-action";

export const retryFailedRefund = defineAction({
  name: "retry_refund",
  role: "finance",
  input: z.object({ refund_id: z.uuid() }),
  async lock(context, { refund_id }) {
    const refund = await findRefund(context, refund_id);
    if (refund) await withBooking(context, refund.bookingId, async () => {});
  },
  async plan(context, { refund_id }) {
    const refund = await findRefund(context, refund_id);
    if (refund?.status !== "failed") throw new AppError("not_found", "problem");
    const { amount, attempt } = refund;
    const { reference } = await findById(context.db, refund.bookingId);
    return {
      subjects: [reference],
      details: { amount },
      effects: [{ kind: "refund_retried", amount, values: { reference } }],
      basis: attempt,
      apply: (actor) => retryRefund(context, { actor, refund_id }),
    };
  },
});
