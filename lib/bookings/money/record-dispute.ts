import { advanceDispute, findDispute } from "@/lib/payments/disputes";
import type { Payment } from "@/lib/payments/payments";
import type { DisputeRow } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import type { StripeDispute } from "@/lib/stripe/disputes";
import { withBooking } from "../find-booking";
import { queueMail } from "../mail/queue-mail";
import { answerDispute, dropDebtOfDispute } from "../monthly/lost-method";
import { recordEvent } from "../record-event";
import { wasCancelledWithRefund } from "../terms";
import { announceRefunds } from "./announce-refunds";
import { completeCredits } from "./complete-credits";
import { recordRefundsOwed, refundInFull } from "./refund-booking";

/** Books Stripe's answer and all that follows. False if the dispute has changed since it was read as `before`. */
export function recordDispute(
  context: Store,
  payment: Payment,
  { before, theirs }: { before: DisputeRow | undefined; theirs: StripeDispute },
): Promise<boolean> {
  const { bookingId } = payment;
  const { id, state } = theirs;
  return withBooking(context, bookingId, async (store, booking) => {
    // After an appeal any state can follow any other, so only an answer asked for after the last one counts.
    const known = await findDispute(store, id);
    if (known?.revision !== before?.revision) return false;

    const change = await advanceDispute(store, booking, payment, { known, theirs });
    await recordRefundsOwed(store, change.owedAgain);
    if (change.news) await recordEvent(store, bookingId, `dispute_${state}`, change.news);
    if (change.news) await (state === "won" ? dropDebtOfDispute : answerDispute)(store, booking, payment);
    if (!change.news || state === "open") return true;

    for (const { amount } of change.retried)
      await recordEvent(store, bookingId, "refund_retried", { amount });
    // A cancellation had to leave the part that the bank was holding.
    if (wasCancelledWithRefund(booking)) await refundInFull(store, booking);
    else await completeCredits(store, booking, payment);
    await announceRefunds(store, bookingId);
    if (booking.confirmedAt) {
      await queueMail(store, { bookingId, kind: "dispute_outcome", about: change.subject });
      await queueMail(store, { bookingId, kind: "owner_dispute_outcome", about: change.subject });
    }
    return true;
  });
}
