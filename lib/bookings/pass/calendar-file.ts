import { ICalEventStatus, ICalEventTransparency } from "ical-generator";
import { formatStay } from "@/lib/core/format-stay";
import { languageOf } from "@/lib/core/language";
import { formatMoney } from "@/lib/core/money";
import { readBookingTotal } from "@/lib/payments/orders";
import type { Store } from "@/lib/platform/context";
import { translator } from "@/lib/platform/translator";
import { currentAccess, fullAddress, type PassPlace } from "../booked-place";
import { eventTimes, readCalendarSequence, writeCalendar } from "../calendar-events";
import { findByPass } from "../find-booking";
import type { BookingRow } from "../tables";

export interface CalendarFile {
  filename: string;
  contentType: string;
  content: string;
}

export async function getCalendarFile(
  context: Store,
  input: { pass: unknown; language?: unknown },
): Promise<CalendarFile> {
  const booking = await findByPass(context.db, input.pass);
  const { place } = await currentAccess(context.db, booking, context.clock.now());
  const language = languageOf(input.language) ?? booking.language;
  return calendarFileOf(context, { ...booking, language }, place);
}

/** Calendars are shared with colleagues and family, so the event holds neither the pass nor the code. */
export async function calendarFileOf(
  { db, clock }: Store,
  booking: BookingRow,
  place: PassPlace,
): Promise<CalendarFile> {
  const { stay, language, reference } = booking;
  const t = translator(language);
  const stands = booking.status === "confirmed";
  const event = {
    id: booking.id,
    stamp: clock.now(),
    sequence: await readCalendarSequence(db, booking.id),
    status: stands ? ICalEventStatus.CONFIRMED : ICalEventStatus.CANCELLED,
    // Not every calendar shows an event's status.
    summary: t(`bookingTexts.${stands ? "calendarTitle" : "calendarCancelled"}`, { spot: place.name }),
    transparency: stands ? null : ICalEventTransparency.TRANSPARENT,
    description: [
      formatStay(stay, language),
      formatMoney(await readBookingTotal(db, booking.id), language),
      booking.plate,
      reference,
    ].join("\n"),
    location: {
      title: fullAddress(place),
      geo: place.isPinGuessed ? undefined : { lat: place.latitude, lon: place.longitude },
    },
    ...eventTimes(stay),
  };
  return {
    filename: `oprit-${reference}.ics`,
    contentType: "text/calendar; charset=utf-8",
    content: writeCalendar(language, { events: [event] }),
  };
}
