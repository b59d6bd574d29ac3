import { desc, eq, isNull, sql } from "drizzle-orm";
import { bookings } from "@/lib/bookings/tables";
import { requireStaff } from "@/lib/core/actor";
import { disputes, reconciliationDifferences, refunds } from "@/lib/payments/tables";
import { transfers } from "@/lib/payouts/tables";
import { staffAlerts } from "@/lib/platform/tables";
import type { StaffContext, StaffInput } from "../context";
import { hasFailed, jobs } from "./failed-jobs";
import { awaitsDismissal } from "./resolve-problems";

const most = 100;

export type Problems = Awaited<ReturnType<typeof listProblems>>;

/** What waits for finance: of each kind the oldest 100. It names bookings and no people. */
export async function listProblems({ db }: StaffContext, { actor }: StaffInput) {
  requireStaff(actor, "finance");
  const { reference } = bookings;
  const { stripeId, kind, ours, theirs, foundAt, resolvedAt, bookingId } = reconciliationDifferences;
  const failedJobs = await db.select().from(jobs).where(hasFailed).orderBy(jobs.id).limit(most);
  return {
    refunds: await db
      .select({
        id: refunds.id,
        reference,
        amount: refunds.amount,
        failure: refunds.failure,
        at: refunds.updatedAt,
      })
      .from(refunds)
      .innerJoin(bookings, eq(bookings.id, refunds.bookingId))
      .where(eq(refunds.status, "failed"))
      .orderBy(refunds.updatedAt)
      .limit(most),
    transfers: await db
      .select({
        paymentId: transfers.paymentId,
        reference,
        amount: transfers.amount,
        failure: transfers.failure,
        at: transfers.updatedAt,
      })
      .from(transfers)
      .innerJoin(bookings, eq(bookings.id, transfers.bookingId))
      .where(eq(transfers.status, "failed"))
      .orderBy(transfers.updatedAt)
      .limit(most),
    jobs: failedJobs.map(({ id, task, attempts, maxAttempts, runAt, lastError }) => ({
      id,
      task,
      attempts,
      nextTryAt: attempts < maxAttempts ? runAt : null,
      // A mail server quotes the recipient that it refuses.
      failure: (lastError ?? "").slice(0, 300).replace(/\S*@\S*/g, "…"),
    })),
    differences: await db
      .select({ stripeId, kind, ours, theirs, reference, at: foundAt })
      .from(reconciliationDifferences)
      .leftJoin(bookings, eq(bookings.id, bookingId))
      .where(isNull(resolvedAt))
      .orderBy(foundAt)
      .limit(most),
    alerts: await db
      .select({
        id: staffAlerts.id,
        kind: staffAlerts.kind,
        details: staffAlerts.details,
        reference,
        at: staffAlerts.raisedAt,
      })
      .from(staffAlerts)
      .leftJoin(bookings, eq(bookings.id, staffAlerts.bookingId))
      .where(awaitsDismissal)
      .orderBy(staffAlerts.raisedAt)
      .limit(most),
    /** The open ones, then the latest verdicts. */
    disputes: await db
      .select({
        stripeId: disputes.id,
        reference,
        amount: disputes.amount,
        taken: disputes.taken,
        reason: disputes.reason,
        status: disputes.status,
        at: disputes.openedAt,
      })
      .from(disputes)
      .innerJoin(bookings, eq(bookings.id, disputes.bookingId))
      .orderBy(sql`${disputes.status} <> 'open'`, desc(disputes.openedAt))
      .limit(most),
  };
}

export function countOpen({ disputes, ...others }: Problems): number {
  return Object.values(others).flat().length + disputes.filter(({ status }) => status === "open").length;
}
