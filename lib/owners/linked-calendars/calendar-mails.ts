import { and, eq, inArray } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import { ownerContact, userContact } from "@/lib/auth/users";
import { bookings } from "@/lib/bookings/tables";
import { today } from "@/lib/core/brussels-time";
import { formatInstant, formatStay } from "@/lib/core/format-stay";
import { fallbackLanguage, type Language } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import { stayDuring } from "@/lib/core/stay";
import type { Store } from "@/lib/platform/context";
import { explainAppError } from "@/lib/platform/explain-error";
import { type MailContext, sendMail } from "@/lib/platform/mail";
import { translator } from "@/lib/platform/translator";
import { inWholeDays } from "../calendar/closed-days";
import { calendarError } from "./calendar-problem";
import type { ClashMail } from "./clashes";
import { linkedCalendars } from "./tables";

type Context = Store & MailContext;

const maxClashesListed = 15;

/** Nothing, if it works again by now. */
export async function mailCalendarFailure(context: Context, { calendarId }: { calendarId: string }) {
  const [calendar] = await context.db
    .select()
    .from(linkedCalendars)
    .where(eq(linkedCalendars.id, calendarId));
  const owner = calendar && (await userContact(context.db, eq(users.id, calendar.ownerId)));
  if (!owner || !calendar.problem) return;

  const language = owner.language ?? fallbackLanguage;
  const t = translator(language);
  const subject = t("linkedCalendars.failureMail.subject", { name: calendar.name });
  await sendMail(context, {
    id: `calendar-failure:${calendarId}:${calendar.failingSince?.getTime()}`,
    to: owner.email,
    language,
    subject,
    heading: subject,
    paragraphs: [
      explainAppError(calendarError(calendar.problem), language).detail,
      t("linkedCalendars.failureMail.body", { when: formatInstant(calendar.syncedAt, language) }),
    ],
    button: { label: t("linkedCalendars.toCalendar"), url: `${calendarUrl(context, language)}#linked` },
  });
}

/** Leaves out the bookings that were cancelled since. */
export async function mailClashes(context: Context, { ownerId, source, clashes }: ClashMail): Promise<void> {
  const ids = [...new Set(clashes.map(({ bookingId }) => bookingId))];
  const standing = await context.db
    .select()
    .from(bookings)
    .where(and(inArray(bookings.id, ids), eq(bookings.status, "confirmed")));
  const byId = new Map(standing.map((booking) => [booking.id, booking]));
  const met = clashes.flatMap(({ bookingId, start, end }) => {
    const booking = byId.get(bookingId);
    return booking ? [{ booking, during: { start: new Date(start), end: new Date(end) } }] : [];
  });
  const [first] = met;
  const owner = first && (await ownerContact(context.db, { ownerId, place: first.booking.place }));
  if (!owner) return;

  const { email, language } = owner;
  const t = translator(language);
  const subject = t(`linkedCalendars.clashMail.${source}`, { count: standing.length });
  const monthly = standing.filter(({ stay }) => stay.monthly).length;
  const day = today(new Date(Math.max(+first.during.start, +first.booking.startsAt)));
  await sendMail(context, {
    id: `closure-clash:${source}:${JSON.stringify(clashes)}`,
    to: email,
    language,
    subject,
    heading: subject,
    paragraphs: [
      t("linkedCalendars.clashMail.stands"),
      ...(monthly < standing.length ? [t("linkedCalendars.clashMail.cancel")] : []),
      ...(monthly > 0 ? [t("linkedCalendars.monthlyKeeps")] : []),
    ],
    facts: met.slice(0, maxClashesListed).map(({ booking, during }) => ({
      label: formatStay(inWholeDays(stayDuring(during)), language),
      value: `${booking.place.name} · ${booking.reference}\n${formatStay(booking.stay, language)}`,
    })),
    button: {
      label: t("linkedCalendars.toCalendar"),
      url: calendarUrl(context, language, { spot: first.booking.spotId, day }),
    },
    notes: [
      ...(met.length > maxClashesListed
        ? [t("linkedCalendars.more", { count: met.length - maxClashesListed })]
        : []),
      t("linkedCalendars.clashMail.once"),
    ],
  });
}

const calendarUrl = ({ settings }: MailContext, language: Language, query = {}) =>
  new URL(pagePath(language, "/owner/calendar", query), settings.PUBLIC_URL).href;
