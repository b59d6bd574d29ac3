import { minuteMs } from "@/lib/core/brussels-time";
import type { Period } from "@/lib/core/stay";
import { maskOf, type WeekMask } from "@/lib/core/weekly-hours";
import { multirangeLiteral } from "@/lib/platform/columns";

/** What a stay asks of a spot: the arguments of the SQL function `is_offered`. */
export interface AvailabilityFilter {
  periods: string;
  hours: WeekMask;
  noticeMinutes: number;
}

export function availableDuring(periods: Period[], now: Date): AvailabilityFilter {
  return {
    periods: multirangeLiteral(periods),
    hours: maskOf(periods),
    noticeMinutes: noticeGiven(periods[0]?.start ?? now, now),
  };
}

/** Every published spot passes it. */
export const anyAvailability: AvailabilityFilter = {
  periods: "{}",
  hours: "0".repeat(672),
  noticeMinutes: 2 ** 31 - 1,
};

export function noticeGiven(start: Date, now: Date): number {
  return Math.max(0, Math.floor((start.getTime() - now.getTime()) / minuteMs));
}
