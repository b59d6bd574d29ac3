import { LRUCache } from "lru-cache";
import { addDays, type Day, today } from "@/lib/core/brussels-time";
import { calendarPage, monthsOf } from "@/lib/core/months";
import { daysOf, neededPeriods, type Stay, stayLimits, wholeDays } from "@/lib/core/stay";
import type { TimeRange } from "@/lib/core/weekly-hours";
import { freeHoursByDay } from "@/lib/listings/availability/free-hours-by-day";
import { findPublishedSpot } from "@/lib/listings/public-spot";
import type { SpotRow } from "@/lib/listings/tables";
import type { Platform } from "@/lib/platform/context";

export interface CalendarDay {
  day: Day;
  /** Whether the whole day can be booked, only some hours of it, or nothing. */
  status: "free" | "partly" | "unavailable";
  /** The stretches of at least an hour that can be booked. */
  hours: TimeRange[];
}

type Context = Pick<Platform, "db" | "clock">;

/** Every day that can be asked for, from today. It never says why a day is taken, or by whom. */
export async function getSpotCalendar(
  context: Context,
  input: { spot_id: unknown },
  /** What the reader has or holds herself. */
  ...own: (Stay | undefined)[]
): Promise<{ spot_id: string; days: CalendarDay[] }> {
  const spot = await findPublishedSpot(context.db, input.spot_id);
  return { spot_id: spot.id, days: await calendarOf(context, spot, bookableDays(context), own) };
}

/** Only the days that a calendar shows at `month`, and all the months to which it can turn. */
export async function getCalendarPage(context: Context, spot: SpotRow, month: string, own?: Stay) {
  const all = bookableDays(context);
  const months = monthsOf(all);
  const { shown } = calendarPage(months, month);
  const days = all.filter((day) => shown.includes(day.slice(0, 7)));
  return { months, days: await calendarOf(context, spot, days, [own]) };
}

const daysFrom = new LRUCache<Day, Day[]>({
  max: 2,
  memoMethod: (first) => daysOf(wholeDays(first, addDays(first, stayLimits.maxDaysAhead))),
});

const bookableDays = ({ clock }: Context) => daysFrom.memo(today(clock.now()));

async function calendarOf(
  context: Context,
  spot: SpotRow,
  days: Day[],
  own: (Stay | undefined)[],
): Promise<CalendarDay[]> {
  const held = own.flatMap((stay) => (stay ? neededPeriods(stay, context.clock.now()) : []));
  const freeHoursOf = await freeHoursByDay(context, [spot], days, held);
  return freeHoursOf(spot).map(({ day, wholeDay, hours }) => {
    const inPart = hours.length > 0 ? "partly" : "unavailable";
    return { day, status: wholeDay ? "free" : inPart, hours };
  });
}
