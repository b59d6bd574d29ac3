import type { Day } from "@/lib/core/brussels-time";
import { formatDay, formatDays, formatEnd, formatStay } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import { pagePath, passPath, spotPath } from "@/lib/core/links";
import { type Cents, formatMoney } from "@/lib/core/money";
import { daysOf, periodOf, type Stay, stayOn, withoutDays } from "@/lib/core/stay";
import { isFreeToCancel } from "@/lib/core/terms";
import { readBookingTotal } from "@/lib/payments/orders";
import type { Platform } from "@/lib/platform/context";
import type { Mail } from "@/lib/platform/mail";
import { translator } from "@/lib/platform/translator";
import { currentAccess, fullAddress } from "../booked-place";
import { findAlternatives } from "../cases/find-alternatives";
import { describeCaseToDriver, readCases } from "../cases/read-cases";
import { driverMoneyParagraphs, moneyParagraphs } from "../money/describe-money";
import { readMoney } from "../money/read-money";
import { describeMethod } from "../monthly/describe-method";
import { type Plan, readPlan } from "../monthly/read-plan";
import { calendarFileOf } from "../pass/calendar-file";
import type { BookingRow, Party } from "../tables";
import { hasAccess, isActive } from "../terms";
import { visitsLeft } from "../visits";
import { describeMove } from "./describe-move";
import type { DriverMailKind, MailRequest } from "./queue-mail";
import { startReminderOf } from "./send-reminders";

type Context = Pick<Platform, "db" | "clock" | "settings">;
type DriverMail = Omit<Mail, "id">;

/** Nothing, if events have overtaken the mail. No mail is ever given the access code to print. */
export async function composeDriverMail(
  context: Context,
  booking: BookingRow,
  { kind, about, amount = 0, changed, corrected = [], days = [], by }: MailRequest & { kind: DriverMailKind },
): Promise<DriverMail | undefined> {
  const { db, settings } = context;
  const now = context.clock.now();
  const { language } = booking;
  const t = translator(language);
  const { place, accessCode } = await currentAccess(db, booking, now);
  const plan = await readPlan(context, booking);
  const values = {
    spot: place.name,
    stay: formatStay(booking.stay, language),
    end: formatEnd(booking.stay, language),
    amount: formatMoney(amount, language),
    by: booking.cancelledBy ?? "guest",
    // What the words choose by, so that none promises what this booking lacks.
    changed: changed ?? "",
    isPaid: String(amount > 0),
    repeats: (booking.stay.monthly && "monthly") || (booking.stay.weekdays && "weekly") || "never",
    hasCode: String(Boolean(accessCode)),
    stands: String(booking.status === "confirmed"),
    isOver: String(now >= booking.endsAt),
  };
  const fact = (
    name: "spot" | "address" | "stay" | "plate" | "total" | "eachMonth" | "reference",
    value: string,
  ) => ({
    label: t(`bookingMail.facts.${name}`),
    value,
  });
  const mail = {
    to: booking.email,
    language,
    subject: t(`bookingMail.${kind}.subject`, values),
    heading: t(`bookingMail.${kind}.heading`, values),
    paragraphs: [t(`bookingMail.${kind}.body`, values)],
    facts: [fact("spot", place.name), fact("stay", values.stay), fact("reference", booking.reference)],
    // Money that bought nothing opens no pass.
    button: booking.confirmedAt
      ? { label: t("bookingMail.openPass"), url: settings.PUBLIC_URL + passPath(language, booking.pass) }
      : undefined,
  };
  const withDetails = {
    ...mail,
    facts: [
      fact("spot", place.name),
      fact("address", fullAddress(place)),
      fact("stay", values.stay),
      fact("plate", booking.plate),
      plan
        ? fact("eachMonth", formatMoney(plan.price, language))
        : fact("total", formatMoney(await readBookingTotal(db, booking.id), language)),
      fact("reference", booking.reference),
    ],
    notes: [
      accessCode && t(`bookingMail.notes.${booking.stay.weekdays ? "codeEachDay" : "code"}`),
      isActive(booking, now) &&
        isFreeToCancel(booking, now) &&
        t(`bookingMail.notes.${accessCode ? "freeCancellation" : "freeCancellationWithoutCode"}`),
      t("bookingMail.notes.private"),
    ].filter((note) => typeof note === "string"),
  };

  switch (kind) {
    case "confirmation":
    case "change": {
      if (booking.status !== "confirmed") return undefined;
      const standing = { ...withDetails, attachments: [await calendarFileOf(context, booking, place)] };
      if (plan && kind === "confirmation")
        return { ...standing, paragraphs: [...mail.paragraphs, ...describeRenewal(plan, language)] };
      if (changed === "moved") {
        const move = await describeMove(db, booking, { orderId: about, reader: "driver", language });
        const notes = [t("bookingMail.moved.calendar"), ...standing.notes];
        return { ...standing, paragraphs: [...move, ...mail.paragraphs], notes };
      }
      return changed === "dropped"
        ? withDroppedDays(context, booking, standing, { days, by, amount })
        : standing;
    }
    case "code_change":
      return hasAccess(booking, now) ? withDetails : undefined;
    case "place_change": {
      if (!hasAccess(booking, now)) return undefined;
      const isInCalendar = corrected.includes("address") || corrected.includes("pin");
      return {
        ...withDetails,
        paragraphs: [
          ...corrected.map((part) => t(`bookingMail.place_change.${part}`, values)),
          ...mail.paragraphs,
        ],
        attachments: isInCalendar ? [await calendarFileOf(context, booking, place)] : [],
      };
    }
    case "start_reminder": {
      const [first] = isActive(booking, now) ? visitsLeft(booking, now) : [];
      if (!first || about !== startReminderOf(booking)) return undefined;
      const stay = first.stay.monthly
        ? formatDay(first.stay.from, language)
        : formatStay(first.stay, language);
      return { ...withDetails, subject: t("bookingMail.start_reminder.subject", { stay }) };
    }
    case "end_reminder":
      return isActive(booking, now) && about === booking.endsAt.toISOString() ? withDetails : undefined;
    case "cancellation": {
      const cancellation = {
        ...mail,
        paragraphs: [
          ...mail.paragraphs,
          ...(await moneyParagraphs(db, booking, { kind, amount })),
          ...(plan ? [t("pass.plan.nothingMore")] : []),
        ],
        notes: [t("bookingMail.notes.calendarCancelled")],
        attachments: [await calendarFileOf(context, booking, place)],
      };
      const needsSpot = booking.cancelledBy !== "guest" && now < booking.endsAt;
      return needsSpot ? withAlternatives(context, booking, cancellation) : cancellation;
    }
    case "late_payment":
    case "refund":
    case "refund_delayed":
    case "dispute_outcome": {
      const money = await moneyParagraphs(db, booking, { kind, amount });
      return money.length > 0 ? { ...mail, paragraphs: [...mail.paragraphs, ...money] } : undefined;
    }
    case "refund_by_hand":
      return mail;
    case "case_received":
    case "case_closed": {
      const report = (await readCases(db, booking)).find(({ id }) => id === about);
      if (!report || (kind === "case_received" && report.closedAt)) return undefined;
      const money = await readMoney(db, booking);
      const { title, paragraphs } = describeCaseToDriver(report, money, { language, now });
      if (!report.closedAt) return { ...mail, paragraphs: [...mail.paragraphs, ...paragraphs] };
      return {
        ...mail,
        paragraphs: [
          ...mail.paragraphs,
          `${title}.`,
          ...paragraphs,
          ...driverMoneyParagraphs(money, language),
        ],
        links: [
          {
            label: t("bookingMail.case_closed.contact"),
            url: settings.PUBLIC_URL + pagePath(language, "/contact"),
          },
        ],
      };
    }
    case "payment_declined": {
      const path = spotPath(language, { id: booking.spotId, name: place.name }, booking.stay, booking.search);
      return { ...mail, button: { label: t("checkout.back.stay"), url: settings.PUBLIC_URL + path } };
    }
    default:
      return mail;
  }
}

/** What she agreed to at checkout, in a form that she can keep: the amount, the date and how to stop. */
function describeRenewal({ price, next, method, lastDay }: Plan, language: Language): string[] {
  const t = translator(language);
  if (lastDay) return [`${t("pass.plan.ending.title", { lastDay: formatDay(lastDay, language) })}.`];
  const dates = next && {
    renewsOn: formatDay(next.from, language),
    collectOn: formatDay(next.collectOn, language),
    method: method ? describeMethod(method, language) : "",
  };
  return [
    t("bookingMail.renewal.amount", { amount: formatMoney(price, language) }),
    ...(dates ? [t(`bookingMail.renewal.${method ? "collected" : "byLink"}`, dates)] : []),
    t("monthlyMail.howToStop"),
  ];
}

/** Days that she did not give up herself are a cancellation to her, and she needs another spot for them. */
async function withDroppedDays(
  context: Context,
  booking: BookingRow,
  mail: DriverMail,
  { days, by = "guest", amount }: { days: Day[]; by?: Party; amount: Cents },
): Promise<DriverMail> {
  const { language } = booking;
  const t = translator(language);
  const values = {
    by,
    count: days.length,
    days: formatDays(days, language),
    amount: formatMoney(amount, language),
  };
  const money =
    amount > 0
      ? [
          t("bookingMail.dropped.refund", values),
          ...(await moneyParagraphs(context.db, booking, { kind: "refund", amount })),
        ]
      : [t("pass.drop.nothingBack")];
  const told = {
    ...mail,
    subject: t("bookingMail.dropped.subject", { ...values, spot: booking.place.name }),
    paragraphs: [t("bookingMail.dropped.body", values), ...money],
    notes: [t("bookingMail.dropped.calendar"), ...(mail.notes ?? [])],
  };
  if (by === "guest") return told;
  const stay = onlyDays(booking.stay, days);
  const { start, end } = periodOf(stay);
  const lost = { ...booking, stay, startsAt: start, endsAt: end, cancelledBy: by };
  return context.clock.now() < end ? withAlternatives(context, lost, told) : told;
}

function onlyDays(pattern: Stay, days: Day[]): Stay {
  const [from = pattern.from, to = from] = [days[0], days.at(-1)];
  if (from === to) return stayOn(pattern, from);
  const span = { ...pattern, from, to, except: [] };
  return withoutDays(
    span,
    daysOf(span).filter((day) => !days.includes(day)),
  );
}

async function withAlternatives(
  context: Context,
  booking: BookingRow,
  mail: DriverMail,
): Promise<DriverMail> {
  const { language } = booking;
  const t = translator(language);
  const { stay, spots, moreUrl } = await findAlternatives(context, booking);
  const offer = t("bookingMail.otherSpots", { count: spots.length, stay: formatStay(stay, language) });
  return {
    ...mail,
    paragraphs: [...mail.paragraphs, offer],
    button: { label: t("bookingMail.findAnother"), url: moreUrl },
    links: spots.map(({ name, price, url }) => ({
      label: `${name} · ${formatMoney(price.total, language)}`,
      url,
    })),
  };
}
