import { type SQL, sql } from "drizzle-orm";
import { minuteMs } from "@/lib/core/brussels-time";
import type { Period } from "@/lib/core/stay";
import { maskOf, type WeekMask } from "@/lib/core/weekly-hours";
import { rangeLiteral } from "@/lib/platform/columns";

/** What a stay asks of a spot, as arguments for the SQL function `is_offered`. */
export interface Need {
  period: SQL;
  hours: SQL;
  noticeMinutes: SQL;
  /** The same, for the placeholders of a prepared statement. */
  values: { period: string; hours: WeekMask; noticeMinutes: number };
}

export function noticeGiven(start: Date, now: Date): number {
  return Math.max(0, Math.floor((start.getTime() - now.getTime()) / minuteMs));
}

export function needOf(period: Period, now: Date): Need {
  return needFrom({
    period: rangeLiteral(period),
    hours: maskOf(period),
    noticeMinutes: noticeGiven(period.start, now),
  });
}

function needFrom(values: Need["values"]): Need {
  return {
    period: sql`${values.period}::tstzrange`,
    hours: sql`${values.hours}::bit(672)`,
    noticeMinutes: sql`${values.noticeMinutes}::integer`,
    values,
  };
}

/** Met by every published spot. */
export const noNeed = needFrom({ period: "empty", hours: "0".repeat(672), noticeMinutes: 2 ** 31 - 1 });
