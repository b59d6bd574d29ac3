import { desc, eq } from "drizzle-orm";
import { hourMs } from "@/lib/core/brussels-time";
import { terms } from "@/lib/core/terms";
import { keyWithholderAt } from "@/lib/listings/key-withholder";
import type { Database } from "@/lib/platform/database";
import { listRefunds } from "../refunds/refund-summary";
import { type BookingRow, type RefundReason, type RefundRow, supportCases } from "../tables";

export type Case = Awaited<ReturnType<typeof readCases>>[number];

/** The others give back a payment that bought nothing. */
const granted: RefundReason[] = ["staff", "dashboard", "cancelled"];

/** The time by which the guest is promised an answer. */
export const answerDueAt = (openedAt: Date) => new Date(openedAt.getTime() + terms.caseAnswerHours * hourMs);

/** A booking's cases, the latest first, without what staff wrote for each other. */
export async function readCases(db: Database, booking: BookingRow) {
  const { id, problem, message, openedAt, closedAt, finding, answer } = supportCases;
  const rows = await db
    .select({ id, problem, message, openedAt, closedAt, finding, answer })
    .from(supportCases)
    .where(eq(supportCases.bookingId, booking.id))
    .orderBy(desc(openedAt), desc(closedAt));
  if (rows.length === 0) return [];
  const withhold = await keyWithholderAt(db, booking.spotId);
  const refunds = (await listRefunds(db, booking.id)).filter(({ reason }) => granted.includes(reason));
  return rows.map((row) => ({
    ...row,
    message: withhold(row.message),
    answer: withhold(row.answer),
    isRefundedSince: refunds.some((refund) => answers(refund, row, booking)),
  }));
}

/** Staff may think better of a no, but a cancellation after the case was closed has nothing to do with it. */
function answers(
  { reason, createdAt }: RefundRow,
  { openedAt, closedAt }: { openedAt: Date; closedAt: Date | null },
  { cancelledAt }: BookingRow,
): boolean {
  if (reason === "cancelled" && closedAt && cancelledAt && cancelledAt > closedAt) return false;
  return createdAt >= openedAt;
}
