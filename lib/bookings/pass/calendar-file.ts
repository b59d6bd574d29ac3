import ical, { ICalEventStatus } from "ical-generator";
import { addDays } from "@/lib/core/brussels-time";
import { formatStay } from "@/lib/core/format-stay";
import { formatMoney } from "@/lib/core/money";
import { type Period, periodOf, type Stay } from "@/lib/core/stay";
import type { Platform } from "@/lib/platform/context";
import { translator } from "@/lib/platform/translator";
import { currentAccess, fullAddress } from "../booked-place";
import { findByPass } from "../find-booking";
import type { BookedPlace, BookingRow } from "../tables";

export interface CalendarFile {
  filename: string;
  contentType: string;
  content: string;
}

export async function getCalendarFile(
  context: Pick<Platform, "db" | "clock">,
  input: { pass: unknown },
): Promise<CalendarFile> {
  const booking = await findByPass(context.db, input.pass);
  const { place } = await currentAccess(context.db, booking, context.clock.now());
  return calendarFileOf(context, booking, place);
}

/** An all-day event ends on the day after its last. */
export function eventTimes(stay: Stay): Period & { allDay?: boolean } {
  if (stay.start_time) return periodOf(stay);
  return { allDay: true, start: new Date(stay.from), end: new Date(addDays(stay.to, 1)) };
}

/** Calendars are shared with colleagues and family, so the event holds neither the pass nor the code. */
export function calendarFileOf(
  { clock }: Pick<Platform, "clock">,
  booking: BookingRow,
  place: BookedPlace,
): CalendarFile {
  const { stay, language, reference } = booking;
  const t = translator(language);
  const now = clock.now();
  const calendar = ical({ prodId: { company: "Oprit", product: "Oprit", language: language.toUpperCase() } });
  calendar.createEvent({
    id: booking.id,
    stamp: now,
    // A later file must carry a higher number, to replace the event that an earlier one made.
    sequence: Math.max(0, Math.floor((now.getTime() - booking.createdAt.getTime()) / 1000)),
    status: booking.status === "confirmed" ? ICalEventStatus.CONFIRMED : ICalEventStatus.CANCELLED,
    summary: t("bookingTexts.calendarTitle", { spot: place.name }),
    description: [
      formatStay(stay, language),
      formatMoney(booking.total, language),
      booking.plate,
      reference,
    ].join("\n"),
    location: { title: fullAddress(place), geo: { lat: place.latitude, lon: place.longitude } },
    ...eventTimes(stay),
  });
  return {
    filename: `oprit-${reference}.ics`,
    contentType: "text/calendar; charset=utf-8",
    content: calendar.toString(),
  };
}
