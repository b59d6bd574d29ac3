import { eq, inArray, sql } from "drizzle-orm";
import ical, { type ICalCalendarData } from "ical-generator";
import { addDays } from "@/lib/core/brussels-time";
import type { Language } from "@/lib/core/language";
import { type Period, periodOf, type Stay } from "@/lib/core/stay";
import type { Database } from "@/lib/platform/database";
import { type BookingEventKind, bookings } from "./tables";

const changes: BookingEventKind[] = ["extended", "plate_changed", "place_corrected", "cancelled"];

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

/** An all-day event ends on the day after its last. */
export function eventTimes(stay: Stay): Period & { allDay?: boolean } {
  if (stay.start_time) return periodOf(stay);
  return { allDay: true, start: new Date(stay.from), end: new Date(addDays(stay.to, 1)) };
}

/** RFC 5545 ends every line in CRLF, and the library leaves it off the last. */
export function writeCalendar(language: Language, calendar: Omit<ICalCalendarData, "prodId">): string {
  const prodId = { company: "Oprit", product: "Oprit", language: language.toUpperCase() };
  return `${ical({ ...calendar, prodId }).toString()}\r\n`;
}
