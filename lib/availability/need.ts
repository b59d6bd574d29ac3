import { type SQL, sql } from "drizzle-orm";
import { minuteMs } from "@/lib/core/brussels-time";
import type { Period } from "@/lib/core/stay";
import { maskOf } from "@/lib/core/weekly-hours";
import { rangeLiteral } from "@/lib/platform/columns";

/** What a stay asks of a spot, as arguments for the SQL function `is_offered`. */
export interface Need {
  period: SQL;
  hours: SQL;
  noticeMinutes: SQL;
}

export function noticeGiven(start: Date, now: Date): number {
  return Math.max(0, Math.floor((start.getTime() - now.getTime()) / minuteMs));
}

export function needOf(period: Period, now: Date): Need {
  return {
    period: sql`${rangeLiteral(period)}::tstzrange`,
    hours: sql`${maskOf(period)}::bit(672)`,
    noticeMinutes: sql`${noticeGiven(period.start, now)}::integer`,
  };
}

/** Met by every published spot. */
export const noNeed: Need = {
  period: sql`'empty'::tstzrange`,
  hours: sql`0::bit(672)`,
  noticeMinutes: sql`2147483647`,
};
