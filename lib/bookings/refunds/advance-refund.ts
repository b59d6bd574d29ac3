import { eq } from "drizzle-orm";
import { postEntry } from "@/lib/payments/ledger";
import type { RefundRow, RefundStatus } from "@/lib/payments/tables";
import { refunds } from "@/lib/payments/tables";
import { raiseAlert, resolveAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import type { StripeRefund } from "@/lib/stripe/refunds";
import { recordEvent } from "../record-event";
import type { BookingRow } from "../tables";
import { announceRefunds } from "./announce-refunds";

/** Names one attempt at a refund, here and at Stripe. */
export const tagOf = ({ id, attempt }: RefundRow) => `${id}.${attempt}`;

/** An attempt only moves forward, so a stale answer from Stripe cannot undo a newer one. */
const order: RefundStatus[] = ["queued", "pending", "succeeded", "failed", "replaced"];

export type Outcome = Pick<StripeRefund, "state" | "failure"> & { id: string | null; said?: string };

/** Records what Stripe says of a refund's present attempt. Call it under the booking's lock. */
export async function advanceRefund(
  store: Store,
  booking: BookingRow,
  refund: RefundRow,
  outcome: Outcome,
): Promise<void> {
  const waitsForAnotherCause =
    refund.status === "pending" && outcome.state === "pending" && outcome.failure !== refund.failure;
  if (order.indexOf(outcome.state) <= order.indexOf(refund.status) && !waitsForAnotherCause) return;
  await updateRefund(store, refund, {
    status: outcome.state,
    stripeRefundId: outcome.id,
    failure: outcome.failure,
  });
  const { amount, bookingId } = refund;
  const tag = tagOf(refund);
  const entry = { subject: tag, bookingId, ownerId: booking.ownerId };
  const details = {
    amount,
    stripe_id: outcome.id,
    cause: outcome.failure,
    ...(outcome.said && { said: outcome.said }),
  };

  // Stripe takes the money from the balance when it accepts a refund, and puts it back if that fails.
  if (refund.status === "queued" && outcome.state !== "failed") {
    await postEntry(store, {
      ...entry,
      kind: "refund_paid",
      amounts: { owed_to_guests: amount, stripe: -amount },
    });
  }
  if (refund.status !== "queued" && outcome.state === "failed") {
    await postEntry(store, {
      ...entry,
      kind: "refund_returned",
      amounts: { stripe: amount, owed_to_guests: -amount },
    });
  }

  if (outcome.state === "succeeded") {
    await recordEvent(store, bookingId, "refund_succeeded", details);
    await resolveAlert(store, "refund_failed", refund.id);
  } else if (outcome.state === "failed") {
    await recordEvent(store, bookingId, "refund_failed", details);
    await raiseAlert(store, { kind: "refund_failed", key: refund.id, bookingId, details });
  }
  if (outcome.state === "pending" && outcome.failure)
    await raiseAlert(store, { kind: "refund_stalled", key: refund.id, bookingId, details });
  else await resolveAlert(store, "refund_stalled", refund.id);
  await announceRefunds(store, bookingId);
}

export async function updateRefund(
  { db, clock }: Store,
  { id }: RefundRow,
  changes: Partial<RefundRow>,
): Promise<void> {
  await db
    .update(refunds)
    .set({ ...changes, updatedAt: clock.now() })
    .where(eq(refunds.id, id));
}

export async function findRefund({ db }: Store, id: string): Promise<RefundRow | undefined> {
  const [refund] = await db.select().from(refunds).where(eq(refunds.id, id));
  return refund;
}
