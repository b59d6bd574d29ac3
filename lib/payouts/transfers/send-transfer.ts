import { eq } from "drizzle-orm";
import { z } from "zod";
import { isShareFrozen } from "@/lib/bookings/is-share-frozen";
import { bookings } from "@/lib/bookings/tables";
import type { PaymentContext } from "@/lib/payments/context";
import { payments } from "@/lib/payments/tables";
import type { Database } from "@/lib/platform/database";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { refreshReadiness } from "../account/payout-account";
import { readPosition } from "../read-position";
import { type TransferRow, transfers } from "../tables";
import { recordOutcome } from "./record-outcome";

export const transferJob = defineJob("send-transfer", z.object({ paymentId: z.uuid() }));

export const queueTransfer = (db: Database, paymentId: string) =>
  enqueue(db, transferJob, { paymentId }, { key: `transfer:${paymentId}` });

/** A job. It throws while the outcome is unknown, and running it again never pays twice. */
export async function sendTransfer(
  context: PaymentContext,
  { paymentId }: { paymentId: string },
): Promise<void> {
  const [row] = await context.db
    .select({ transfer: transfers, chargeId: payments.chargeId, bookingReference: bookings.reference })
    .from(transfers)
    .innerJoin(payments, eq(payments.id, transfers.paymentId))
    .innerJoin(bookings, eq(bookings.id, transfers.bookingId))
    .where(eq(transfers.paymentId, paymentId));
  if (row?.transfer.status !== "queued") return;
  const { transfer, chargeId, bookingReference } = row;
  if (!chargeId) throw new Error(`Payment ${paymentId} has no charge to transfer from`);

  // Stripe forgets an idempotency key after a day, so look for an earlier try before making another.
  const made = await context.payments.listTransfers({ bookingReference });
  const earlier = made.find((theirs) => theirs.paymentId === paymentId);
  if (earlier) return recordOutcome(context, transfer, earlier);
  if (!(await stillHolds(context, transfer))) return recordOutcome(context, transfer, "postponed");
  if (transfer.amount === 0) return recordOutcome(context, transfer, { id: null, amount: 0 });

  const reply = await context.payments.createTransfer({ ...transfer, chargeId, bookingReference });
  await recordOutcome(context, transfer, reply);
}

/** Since it was planned, a dispute may have opened, or a refund may have made it too much. */
async function stillHolds(context: PaymentContext, { ownerId, bookingId }: TransferRow): Promise<boolean> {
  return (
    (await refreshReadiness(context, ownerId)) === "ready" &&
    (await readPosition(context, ownerId)).debt === 0 &&
    !(await isShareFrozen(context.db, bookingId))
  );
}
