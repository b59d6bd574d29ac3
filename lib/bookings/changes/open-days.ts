import type { Day } from "@/lib/core/brussels-time";
import type { Stay } from "@/lib/core/stay";
import type { BookingRow } from "../tables";
import { visitOfShownCode, visitsLeft } from "../visits";

/** The days that have not begun, but for one whose code she was shown. */
export function droppableDays(booking: BookingRow, now: Date): Day[] {
  const spent = visitOfShownCode(booking)?.stay.from;
  return openVisits(booking, now)
    .filter(({ start, stay }) => now < start && stay.from !== spent)
    .map(({ stay }) => stay.from);
}

/** The owner can also cancel the day that is under way. */
export function cancellableDays(booking: BookingRow, now: Date): Day[] {
  return openVisits(booking, now).map(({ stay }) => stay.from);
}

export const isFixedPattern = ({ weekdays, monthly }: Stay) => Boolean(weekdays) && !monthly;

const openVisits = (booking: BookingRow, now: Date) =>
  booking.status === "confirmed" && isFixedPattern(booking.stay) ? visitsLeft(booking, now) : [];
