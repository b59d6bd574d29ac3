import { AppError } from "@/lib/core/app-error";
import { addDays, type Day, daysBetween, hourMs, instantOf, today } from "@/lib/core/brussels-time";
import { monthOf } from "@/lib/core/months";
import { stayLimits } from "@/lib/core/stay";
import { isFreeToCancel, terms } from "@/lib/core/terms";
import type { BookingRow } from "./tables";
import { visitsOf } from "./visits";

/** The limit on days ahead moves on each day, but the time in which the first payment can go back does not. */
export function lastRefundableDay({ createdAt }: BookingRow): Day {
  return addDays(today(createdAt), stayLimits.maxDaysAfterBooking);
}

/** The latest last day that an extension is not refused for, if the spot is free. */
export function extendableUntil(booking: BookingRow, now: Date): Day {
  const { from } = booking.stay;
  const moreDays = Math.min(
    stayLimits.maxDays - 1,
    daysBetween(from, today(now)) + stayLimits.maxDaysAhead,
    daysBetween(from, lastRefundableDay(booking)),
  );
  return addDays(from, moreDays);
}

/** "I cannot park" also stays open to a driver who gave up and cancelled without a refund. */
export function isReportable(booking: BookingRow, now: Date): boolean {
  const until = booking.endsAt.getTime() + terms.reportHoursAfterEnd * hourMs;
  return !wasCancelledWithRefund(booking) && now.getTime() <= until;
}

/** Once her first visit is over, or her first month. */
export function isRateable(booking: BookingRow, now: Date): boolean {
  const { status, stay } = booking;
  const isMonthOver = Boolean(stay.monthly) && now >= instantOf(monthOf(stay.from, 0).to, "24:00");
  return status === "confirmed" && (isMonthOver || visitsOf(booking).some(({ end }) => end <= now));
}

export function wasCancelledWithRefund(booking: BookingRow): boolean {
  const { cancelledAt, cancelledBy, wasDisplaced } = booking;
  return (
    cancelledAt !== null && (cancelledBy !== "guest" || wasDisplaced || isFreeToCancel(booking, cancelledAt))
  );
}

/** Confirmed, and still to come or under way. */
export function isActive(booking: BookingRow, now: Date): boolean {
  return booking.status === "confirmed" && now < booking.endsAt;
}

export function requireActive(booking: BookingRow, now: Date): void {
  if (!isActive(booking, now)) throw errorOnceOver(booking);
}

/** A car that is reported as still there must be able to get out. */
export function accessEndsAt({ endsAt, overstayUntil }: Pick<BookingRow, "endsAt" | "overstayUntil">): Date {
  return new Date(
    Math.max(endsAt.getTime() + terms.graceHoursAfterEnd * hourMs, overstayUntil?.getTime() ?? 0),
  );
}

/** Active, or only just ended: the pass gives the code and the way, and can be extended. It holds no space for that. */
export function hasAccess(booking: BookingRow, now: Date): boolean {
  return booking.status === "confirmed" && now < accessEndsAt(booking);
}

export function requireAccess(booking: BookingRow, now: Date): void {
  if (!hasAccess(booking, now)) throw errorOnceOver(booking);
}

function errorOnceOver({ status }: BookingRow): AppError {
  return new AppError("invalid_input", status === "confirmed" ? "stay_ended" : "booking_cancelled");
}
