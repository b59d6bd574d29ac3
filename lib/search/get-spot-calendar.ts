import { addDays, type Day, today } from "@/lib/core/brussels-time";
import { neededPeriods, type Stay, stayLimits } from "@/lib/core/stay";
import type { TimeRange } from "@/lib/core/weekly-hours";
import { freeHoursByDay } from "@/lib/listings/availability/free-hours-by-day";
import { findPublishedSpot } from "@/lib/listings/public-spot";
import type { Platform } from "@/lib/platform/context";

export interface CalendarDay {
  day: Day;
  /** Whether the whole day can be booked, only some hours of it, or nothing. */
  status: "free" | "partly" | "unavailable";
  /** The stretches of at least an hour that can be booked. */
  hours: TimeRange[];
}

/** Every day that can be asked for, from today. It never says why a day is taken, or by whom. */
export async function getSpotCalendar(
  context: Pick<Platform, "db" | "clock">,
  input: { spot_id: unknown },
  /** What the reader has or holds herself. */
  ...own: (Stay | undefined)[]
): Promise<{ spot_id: string; days: CalendarDay[] }> {
  const spot = await findPublishedSpot(context.db, input.spot_id);
  const first = today(context.clock.now());
  const days = Array.from({ length: stayLimits.maxDaysAhead + 1 }, (_, index) => addDays(first, index));
  const free = await freeHoursByDay(
    context,
    spot,
    days,
    own.flatMap((stay) => (stay ? neededPeriods(stay, context.clock.now()) : [])),
  );
  return {
    spot_id: spot.id,
    days: free.map(({ day, wholeDay, hours }) => {
      const inPart = hours.length > 0 ? "partly" : "unavailable";
      return { day, status: wholeDay ? "free" : inPart, hours };
    }),
  };
}
