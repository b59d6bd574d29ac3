import { ICalEventStatus, ICalEventTransparency } from "ical-generator";
import { formatDays, formatStay } from "@/lib/core/format-stay";
import { languageOf } from "@/lib/core/language";
import { formatMoney } from "@/lib/core/money";
import { withoutDays } from "@/lib/core/stay";
import { listPaidOrders, readBookingTotal } from "@/lib/payments/orders";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { translator } from "@/lib/platform/translator";
import { currentAccess, fullAddress, type PassPlace } from "../booked-place";
import {
  type CalendarEntry,
  calendarEntries,
  endOfLaterMonth,
  monthsAhead,
  readCalendarSequence,
  writeCalendar,
} from "../calendar-events";
import { findByPass } from "../find-booking";
import type { BookingRow } from "../tables";
import { readAllClosedDays } from "./closed-days";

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

/** Calendars are shared with colleagues and family, so the events hold neither the pass nor the code. */
export async function calendarFileOf(
  { db, clock }: Store,
  booking: BookingRow,
  place: PassPlace,
): Promise<CalendarFile> {
  const { id, stay, language, reference } = booking;
  const t = translator(language);
  const total = stay.monthly ? [] : [formatMoney(await readBookingTotal(db, id), language)];
  const closed = await readAllClosedDays(db, booking);
  // A month of day and night is one event, which cannot leave a day out.
  const closedNote =
    closed.length > 0 && !stay.weekdays
      ? [t("monthlyMail.closedDays", { days: formatDays(closed, language) })]
      : [];
  // Closing and reopening are no events of the booking, so each file of a monthly stay outranks the one before.
  const age = stay.monthly ? Math.floor((clock.now().getTime() - booking.createdAt.getTime()) / 1000) : 0;
  const shared = {
    stamp: clock.now(),
    sequence: (await readCalendarSequence(db, id)) + age,
    description: [formatStay(stay, language), ...total, ...closedNote, booking.plate, reference].join("\n"),
    location: {
      title: fullAddress(place),
      geo: place.isPinGuessed ? undefined : { lat: place.latitude, lon: place.longitude },
    },
  };
  const eventOf = ({ idSuffix, times }: CalendarEntry, stands: boolean) => ({
    ...shared,
    ...times,
    id: id + idSuffix,
    status: stands ? ICalEventStatus.CONFIRMED : ICalEventStatus.CANCELLED,
    // Not every calendar shows an event's status.
    summary: t(`bookingTexts.${stands ? "calendarTitle" : "calendarCancelled"}`, { spot: place.name }),
    transparency: stands ? null : ICalEventTransparency.TRANSPARENT,
  });
  const open = { ...booking, stay: stay.weekdays ? withoutDays(stay, closed) : stay };
  const standing = booking.status === "confirmed" ? calendarEntries(open) : [];
  const kept = new Set(standing.map(({ idSuffix }) => idSuffix));
  const gone = (await earlierEntries(db, booking)).filter(({ idSuffix }) => !kept.has(idSuffix));
  const events = [
    ...standing.map((entry) => eventOf(entry, true)),
    ...gone.map((entry) => eventOf(entry, false)),
  ];
  return {
    filename: `oprit-${reference}.ics`,
    contentType: "text/calendar; charset=utf-8",
    content: writeCalendar(language, { events }),
  };
}

/** All that an earlier file can have put in her calendar. Leaving an event out would not remove it. */
async function earlierEntries(db: Database, booking: BookingRow): Promise<CalendarEntry[]> {
  const { id, stay, status, lastDay } = booking;
  if (stay.monthly && (lastDay || status === "cancelled")) {
    // The end may have taken back a month that was already collected.
    return calendarEntries({ stay, lastDay: endOfLaterMonth(stay, monthsAhead + 1) });
  }
  if (stay.monthly) return calendarEntries(booking);
  const entries = (await listPaidOrders(db, id)).flatMap((order) => calendarEntries({ ...order, lastDay }));
  // Of an event that was written more than once, the latest.
  return [...new Map(entries.map((entry) => [entry.idSuffix, entry])).values()];
}
