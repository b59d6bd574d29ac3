import { minuteMs } from "@/lib/core/brussels-time";
import type { Period } from "@/lib/core/stay";
import { maskOf, type WeekMask } from "@/lib/core/weekly-hours";
import { rangeLiteral } from "@/lib/platform/columns";

/** What a period asks of a spot: the arguments of the SQL function `is_offered`. */
export interface AvailabilityFilter {
  period: string;
  hours: WeekMask;
  noticeMinutes: number;
}

export function availableDuring(period: Period, now: Date): AvailabilityFilter {
  return {
    period: rangeLiteral(period),
    hours: maskOf(period),
    noticeMinutes: noticeGiven(period.start, now),
  };
}

/** Every published spot passes it. */
export const anyAvailability: AvailabilityFilter = {
  period: "empty",
  hours: "0".repeat(672),
  noticeMinutes: 2 ** 31 - 1,
};

export function noticeGiven(start: Date, now: Date): number {
  return Math.max(0, Math.floor((start.getTime() - now.getTime()) / minuteMs));
}
