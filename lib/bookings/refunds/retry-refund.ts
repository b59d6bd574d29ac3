import { z } from "zod";
import type { Actor } from "@/lib/core/actor";
import { requireStaff } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { parseInput } from "@/lib/core/input";
import type { RefundRow } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import { enqueue } from "@/lib/platform/queue";
import { withBooking } from "../find-booking";
import { recordEvent } from "../record-event";
import { findRefund, updateRefund } from "./advance-refund";
import { refundJob } from "./owe-refund";

const retryInput = z.object({ refund_id: z.uuid() });

/** Tries a failed refund again. Asking twice starts one attempt. */
export async function retryRefund(store: Store, input: { actor: Actor; refund_id: unknown }): Promise<void> {
  requireStaff(input.actor, "finance");
  const refund = await findRefund(store, parseInput(retryInput, input).refund_id);
  if (!refund) throw new AppError("not_found", "general");
  await startNextAttempt(store, refund);
}

export function startNextAttempt(store: Store, { id, bookingId }: RefundRow): Promise<void> {
  return withBooking(store, bookingId, async (locked) => {
    const refund = await findRefund(locked, id);
    if (refund?.status !== "failed") return;
    await updateRefund(locked, refund, {
      status: "queued",
      attempt: refund.attempt + 1,
      stripeRefundId: null,
      failure: null,
    });
    await recordEvent(locked, bookingId, "refund_retried", { amount: refund.amount });
    await enqueue(locked.db, refundJob, { refundId: id }, { key: id });
  });
}
