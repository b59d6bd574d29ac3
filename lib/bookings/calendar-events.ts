import { eq, inArray, sql } from "drizzle-orm";
import ical, { foldLines, type ICalCalendarData, ICalEvent, type ICalEventData } from "ical-generator";
import { addDays, type Day } from "@/lib/core/brussels-time";
import type { Language } from "@/lib/core/language";
import { monthAround, monthOf } from "@/lib/core/months";
import { daysOf, type Period, periodOf, periodOn, type Stay, wholeDays } from "@/lib/core/stay";
import type { Database } from "@/lib/platform/database";
import { type BookingEventKind, bookings } from "./tables";

const changes: BookingEventKind[] = [
  "extended",
  "moved",
  "day_dropped",
  "monthly_ended",
  "plate_changed",
  "place_corrected",
  "cancelled",
];

/**
 * A calendar replaces an event only by one with a higher `SEQUENCE`. This is the seconds from the booking
 * to its last change, plus the number of changes, since two may fall in one second. Select it from `bookings`.
 */
export const calendarSequence = sql<number>`(
  select (count(*) + greatest(0, extract(epoch from max(change.at) - bookings.created_at)))::integer
  from booking_events change
  where change.booking_id = bookings.id and ${inArray(sql`change.kind`, changes)})`;

export async function readCalendarSequence(db: Database, bookingId: string): Promise<number> {
  const [row] = await db.select({ calendarSequence }).from(bookings).where(eq(bookings.id, bookingId));
  return row?.calendarSequence ?? 0;
}

/** A stay that renews is written this far beyond its latest month, which is the time that it holds. */
export const monthsAhead = 6;

export interface CalendarEntry {
  /** Follows the booking's own id in the event's. It stays the same through every change. */
  idSuffix: string;
  times: Period & { allDay?: boolean };
}

/**
 * One event for each period, or for each month of day and night. A recurrence rule would give every night
 * the same length, also those on which the clocks change.
 */
export function calendarEntries({ stay, lastDay }: { stay: Stay; lastDay: Day | null }): CalendarEntry[] {
  if (!stay.weekdays && !stay.monthly) return [{ idSuffix: "", times: eventTimes(stay) }];
  const to = stay.monthly ? (lastDay ?? endOfLaterMonth(stay, monthsAhead)) : stay.to;
  if (stay.weekdays) {
    return daysOf({ ...stay, to }).map((day) => ({
      idSuffix: `-${day}`,
      times: stay.start_time ? periodOn(stay, day) : eventTimes(wholeDays(day)),
    }));
  }
  const last = monthAround(stay.from, to);
  const months = Array.from({ length: last.index }, (_, index) => monthOf(stay.from, index));
  return [...months, { ...last, to }].map((month) => ({
    idSuffix: `-${month.from}`,
    times: eventTimes(wholeDays(month.from, month.to)),
  }));
}

export function endOfLaterMonth({ from, to }: Stay, months: number): Day {
  return monthOf(from, monthAround(from, to).index + months).to;
}

/** An all-day event ends on the day after its last. */
function eventTimes(stay: Stay): Period & { allDay?: boolean } {
  if (stay.start_time) return periodOf(stay);
  return { allDay: true, start: new Date(stay.from), end: new Date(addDays(stay.to, 1)) };
}

/** RFC 5545 ends every line in CRLF, and the library leaves it off the last. */
export function writeCalendar(language: Language, calendar: Omit<ICalCalendarData, "prodId">): string {
  const prodId = { company: "Oprit", product: "Oprit", language: language.toUpperCase() };
  return `${ical({ ...calendar, prodId }).toString()}\r\n`;
}

/** The same in pieces, for more events than should be in memory at once. */
export async function* streamCalendar(
  language: Language,
  calendar: Omit<ICalCalendarData, "prodId" | "events">,
  events: AsyncIterable<ICalEventData>,
): AsyncGenerator<string> {
  const end = "END:VCALENDAR\r\n";
  const parent = ical();
  let text = writeCalendar(language, calendar).slice(0, -end.length);
  for await (const event of events) {
    text += foldLines(new ICalEvent(event, parent).toString());
    if (text.length < 64_000) continue;
    yield text;
    text = "";
  }
  yield text + end;
}
