import { raiseAlert, resolveAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import type { Details } from "@/lib/platform/tables";
import type { StripeRefund } from "@/lib/stripe/refunds";
import { type BookingRef, postEntry } from "./ledger";
import { queueRefundJob } from "./owe-refund";
import { updateRefund } from "./refunds";
import type { RefundRow, RefundStatus } from "./tables";

/** Names one attempt at a refund, here and at Stripe. */
export const tagOf = ({ id, attempt }: RefundRow) => `${id}.${attempt}`;

/** An attempt only moves forward, so a stale answer from Stripe cannot undo a newer one. */
const progression: RefundStatus[] = ["queued", "pending", "succeeded", "failed", "replaced"];

export type RefundAnswer = Pick<StripeRefund, "state" | "failure"> & { id: string | null; said?: string };

/**
 * Books what Stripe says of a refund's present attempt, and gives its details if that was news. Call it under
 * the booking's lock.
 */
export async function advanceRefund(
  store: Store,
  booking: BookingRef,
  refund: RefundRow,
  { id, state, failure, said }: RefundAnswer,
): Promise<Details | undefined> {
  const waitsForAnotherCause =
    refund.status === "pending" && state === "pending" && failure !== refund.failure;
  if (progression.indexOf(state) <= progression.indexOf(refund.status) && !waitsForAnotherCause)
    return undefined;
  await updateRefund(store, refund, { status: state, stripeRefundId: id, failure });
  const { amount, bookingId } = refund;

  // Stripe takes the money from the balance when it accepts a refund, and puts it back if that fails.
  const entry = { subject: tagOf(refund), bookingId, ownerId: booking.ownerId };
  const paid = { owed_to_guests: amount, stripe: -amount };
  if (refund.status === "queued" && state !== "failed")
    await postEntry(store, { ...entry, kind: "refund_paid", amounts: paid });
  const returned = { stripe: amount, owed_to_guests: -amount };
  if (refund.status !== "queued" && state === "failed")
    await postEntry(store, { ...entry, kind: "refund_returned", amounts: returned });

  const details = { amount, stripe_id: id, cause: failure, ...(said && { said }) };
  const alert = { key: refund.id, bookingId, details };
  if (state === "succeeded") await resolveAlert(store, "refund_failed", refund.id);
  if (state === "failed") await raiseAlert(store, { ...alert, kind: "refund_failed" });
  if (state === "pending" && failure) await raiseAlert(store, { ...alert, kind: "refund_stalled" });
  else await resolveAlert(store, "refund_stalled", refund.id);
  return details;
}

/** A short balance mends itself as payments come in. Any other failure waits for staff. */
export const failedForNow = ({ failure }: RefundRow) =>
  failure === "balance_insufficient" || failure === "insufficient_funds";

/** Queues a failed refund again, under a new idempotency key. Call it under the booking's lock. */
export async function startNextAttempt(store: Store, refund: RefundRow): Promise<void> {
  await updateRefund(store, refund, {
    status: "queued",
    attempt: refund.attempt + 1,
    stripeRefundId: null,
    failure: null,
  });
  await queueRefundJob(store.db, refund.id);
}
