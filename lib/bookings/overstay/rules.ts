import { dayMs, hourMs, minutesAfter } from "@/lib/core/brussels-time";
import { startOfQuarter } from "@/lib/core/stay";
import { terms } from "@/lib/core/terms";
import type { BookingRow } from "../tables";
import { wasCancelledWithRefund } from "../terms";
import { visitsLeft, visitsOf } from "../visits";
import type { DisplacementRow, OverstayRow } from "./tables";

/** Each opening mails the driver. */
const mostReports = 5;

export const hoursAfter = (instant: Date, hours: number) => new Date(instant.getTime() + hours * hourMs);

/** The first terms said nothing of extra time. */
export const chargesExtraTime = ({ termsVersion }: BookingRow) => termsVersion !== "1";

export const isDisputed = ({ disputedAt, verdict }: OverstayRow) => disputedAt !== null && !verdict;

/** Not while the car is there, or a case about its time is open. */
export const hasFinalPrice = (overstay: OverstayRow) =>
  overstay.closedAt !== null && (!isDisputed(overstay) || isVoid(overstay));

/** The latest that the owner vouches for. */
export const ownersTime = ({ goneAt, seenAt }: OverstayRow) => goneAt ?? seenAt;

/** The end of her latest visit, while she has no right to be there. Cancelling without a refund ends it early. */
export function lastEnd(booking: BookingRow, now: Date): Date | undefined {
  const { confirmedAt, cancelledAt, stay, lastDay } = booking;
  if (!confirmedAt || wasCancelledWithRefund(booking)) return undefined;
  if (stay.monthly && !stay.weekdays && stay.to !== lastDay) return undefined;
  const visit = visitsOf(booking).findLast(({ start }) => start <= (cancelledAt ?? now));
  if (visit && cancelledAt && cancelledAt < visit.end) return startOfQuarter(cancelledAt);
  return visit && visit.end <= now ? visit.end : undefined;
}

/** Where extra time begins: a visit that she cancelled is still paid to its end. */
export const paidUntil = (booking: BookingRow, endedAt: Date): Date =>
  visitsOf(booking).find(({ start, end }) => start <= endedAt && endedAt < end)?.end ?? endedAt;

/** Until when a report that is made now stays open. The next visit of the car, under any of its bookings, ends it too. */
export function reportRunsUntil(booking: BookingRow, ofCar: BookingRow[], endedAt: Date, now: Date): Date {
  const limits = [
    hoursAfter(now, terms.overstayOpenHours).getTime(),
    paidUntil(booking, endedAt).getTime() + terms.overstayMaxDays * dayMs,
    ...ofCar.flatMap((each) => visitsLeft(each, endedAt)[0]?.start.getTime() ?? []),
  ];
  return new Date(Math.min(...limits));
}

/** Whether the owner is in time to report a visit: for the first time, once more, or after it was closed. */
export function isInTimeToReport(booking: BookingRow, known: OverstayRow[], end: Date, now: Date): boolean {
  const report = known.find(({ endedAt }) => endedAt.getTime() === end.getTime());
  if (report && !report.closedAt) return true;
  if (report && (report.verdict || report.reports >= mostReports)) return false;
  const starts = [paidUntil(booking, end), report?.closedAt];
  return starts.some((start) => start && now < hoursAfter(start, terms.overstayReportHours));
}

/** Whether a time can still be given, or support asked: while something is at stake, and for a while after. */
export function isOpenToAnswers(overstay: OverstayRow, now: Date): boolean {
  const { closedAt, orderId, verdict } = overstay;
  if (verdict || isVoid(overstay)) return false;
  if (!closedAt || orderId || isDisputed(overstay)) return true;
  return now < hoursAfter(closedAt, terms.reportHoursAfterEnd);
}

export const isVoid = ({ ending }: OverstayRow) =>
  ending === "withdrawn" || ending === "extended" || ending === "cancelled";

/** It was closed without anyone saying that the car is out of the way. */
export const isUnconfirmed = ({ ending, goneAt }: OverstayRow) =>
  ending === "lapsed" || ending === "cancelled" || (ending === "gone" && !goneAt);

/** She may have booked elsewhere on the warning, so her right outlasts it a little. */
export function freeUntil({ endsAt, clearedAt }: DisplacementRow): Date {
  const grace = clearedAt && minutesAfter(clearedAt, terms.displacedGraceMinutes);
  return grace && grace < endsAt ? grace : endsAt;
}
