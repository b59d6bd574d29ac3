import { AppError } from "@/lib/core/app-error";
import { failedForNow, tagOf } from "@/lib/payments/advance-refund";
import { awaitsVerdict } from "@/lib/payments/disputes";
import { postEntry } from "@/lib/payments/ledger";
import { findRefund, updateRefund } from "@/lib/payments/refunds";
import type { RefundRow } from "@/lib/payments/tables";
import { resolveAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import { withBooking } from "../find-booking";
import { queueMail } from "../mail/queue-mail";
import { recordEvent } from "../record-event";

/** She would be paid twice if the refund then went out by itself, or her bank gave her the money. */
export async function requireLeftToStaff(store: Store, refund: RefundRow): Promise<void> {
  if (await awaitsVerdict(store, refund)) throw new AppError("invalid_input", "refund_awaits_verdict");
  if (failedForNow(refund)) throw new AppError("invalid_input", "refund_retries_itself");
}

/** Books a failed refund that staff have paid from the platform's own bank, because Stripe would not send it. */
export function recordRefundByHand(context: Store, { id, bookingId }: RefundRow): Promise<void> {
  return withBooking(context, bookingId, async (store, { ownerId }) => {
    const failed = await findRefund(store, id);
    if (failed?.status !== "failed") throw new AppError("not_found", "problem");
    const { amount } = failed;
    // An attempt of its own, so that Stripe's word on the failed one no longer concerns it.
    const attempt = failed.attempt + 1;
    await updateRefund(store, failed, {
      status: "succeeded",
      attempt,
      stripeRefundId: null,
      failure: null,
      announced: "refunded",
    });
    await postEntry(store, {
      kind: "refund_paid",
      subject: tagOf({ ...failed, attempt }),
      bookingId,
      ownerId,
      amounts: { owed_to_guests: amount, bank: -amount },
    });
    await resolveAlert(store, "refund_failed", id);
    await recordEvent(store, bookingId, "refund_by_hand", { amount });
    await queueMail(store, { bookingId, kind: "refund_by_hand", about: id, amount });
  });
}
