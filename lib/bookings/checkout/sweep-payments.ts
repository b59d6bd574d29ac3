import { and, asc, inArray, lte } from "drizzle-orm";
import type { PaymentContext } from "@/lib/payments/context";
import { payments } from "@/lib/payments/tables";
import { unsettledStatuses } from "./payment-attempt";
import { trySettlePayment } from "./settle-payment";

/** Keeps one sweep from exhausting the database pool or Stripe's rate limit. */
const atOnce = 5;

/** Ends overdue holds, and finds the payments whose webhooks were lost. */
export async function sweepPayments(context: PaymentContext): Promise<void> {
  const due = await context.db
    .select()
    .from(payments)
    .where(and(inArray(payments.status, unsettledStatuses), lte(payments.checkAt, context.clock.now())))
    .orderBy(asc(payments.checkAt));
  for (let start = 0; start < due.length; start += atOnce) {
    await Promise.all(due.slice(start, start + atOnce).map((payment) => trySettlePayment(context, payment)));
  }
}
