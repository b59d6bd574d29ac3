import { and, eq, inArray, lte } from "drizzle-orm";
import type { PaymentContext } from "@/lib/payments/context";
import { payments, refunds } from "@/lib/payments/tables";
import { enqueue } from "@/lib/platform/queue";
import { minutesAfter } from "../checkout/payment-attempt";
import { refundJob } from "./owe-refund";
import { startNextAttempt } from "./retry-refund";
import { syncRefunds } from "./sync-refunds";

/** A short balance mends itself as payments come in. Any other failure waits for staff. */
const passingFailures = ["balance_insufficient", "insufficient_funds"];

/** Follows up the refunds that no job or webhook has finished. */
export async function sweepRefunds(context: PaymentContext): Promise<void> {
  const { db, clock, log } = context;
  const waiting = await db
    .select({ refund: refunds, paymentIntentId: payments.paymentIntentId })
    .from(refunds)
    .innerJoin(payments, eq(payments.id, refunds.paymentId))
    .where(
      and(
        inArray(refunds.status, ["queued", "pending", "failed"]),
        lte(refunds.updatedAt, minutesAfter(clock.now(), -30)),
      ),
    );
  for (const { refund, paymentIntentId } of waiting) {
    if (refund.status === "queued") await enqueue(db, refundJob, { refundId: refund.id }, { key: refund.id });
    else if (refund.status === "pending") {
      await syncRefunds(context, paymentIntentId).catch((error) =>
        log.warn({ err: error, refund: refund.id }, "A refund could not be checked yet"),
      );
    } else if (passingFailures.includes(refund.failure ?? "")) await startNextAttempt(context, refund);
  }
}
