import { z } from "zod";
import { findById } from "@/lib/bookings/find-booking";
import { AppError } from "@/lib/core/app-error";
import { withOwner } from "@/lib/payouts/account/payout-account";
import { findTransfer } from "@/lib/payouts/transfers/record-outcome";
import { retryTransfer } from "@/lib/payouts/transfers/retry-transfer";
import { defineAction } from "../define-action";

export const retryFailedTransfer = defineAction({
  name: "retry_transfer",
  role: "finance",
  input: z.object({ payment_id: z.uuid() }),
  async lock(context, { payment_id }) {
    const transfer = await findTransfer(context, payment_id);
    if (transfer) await withOwner(context, transfer.ownerId, async () => {});
  },
  async plan(context, { payment_id }) {
    const transfer = await findTransfer(context, payment_id);
    if (transfer?.status !== "failed") throw new AppError("not_found", "problem");
    const { amount, attempt } = transfer;
    const { reference } = await findById(context.db, transfer.bookingId);
    return {
      subjects: [reference],
      details: { amount },
      effects: [{ kind: "transfer_retried", amount, values: { reference } }],
      basis: attempt,
      apply: (actor) => retryTransfer(context, { actor, payment_id }),
    };
  },
});
