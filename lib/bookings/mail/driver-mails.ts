import { formatEnd, formatStay } from "@/lib/core/format-stay";
import { pagePath, passPath, spotPath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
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
import { calendarFileOf } from "../pass/calendar-file";
import type { BookingRow } from "../tables";
import { hasAccess, isActive } from "../terms";
import type { DriverMailKind, MailRequest } from "./queue-mail";

type Context = Pick<Platform, "db" | "clock" | "settings">;
type DriverMail = Omit<Mail, "id">;

/** Nothing, if events have overtaken the mail. No mail is ever given the access code to print. */
export async function composeDriverMail(
  context: Context,
  booking: BookingRow,
  { kind, about, amount = 0, changed, corrected = [] }: MailRequest & { kind: DriverMailKind },
): Promise<DriverMail | undefined> {
  const { db, settings } = context;
  const now = context.clock.now();
  const { language } = booking;
  const t = translator(language);
  const { place, accessCode } = await currentAccess(db, booking, now);
  const values = {
    spot: place.name,
    stay: formatStay(booking.stay, language),
    end: formatEnd(booking.stay, language),
    amount: formatMoney(amount, language),
    by: booking.cancelledBy ?? "guest",
    // What the words choose by, so that none promises what this booking lacks.
    changed: changed ?? "",
    isPaid: String(amount > 0),
    hasCode: String(Boolean(accessCode)),
    stands: String(booking.status === "confirmed"),
    isOver: String(now >= booking.endsAt),
  };
  const fact = (name: "spot" | "address" | "stay" | "plate" | "total" | "reference", value: string) => ({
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
      fact("total", formatMoney(await readBookingTotal(db, booking.id), language)),
      fact("reference", booking.reference),
    ],
    notes: [
      accessCode && t("bookingMail.notes.code"),
      isActive(booking, now) &&
        isFreeToCancel(booking, now) &&
        t(`bookingMail.notes.${accessCode ? "freeCancellation" : "freeCancellationWithoutCode"}`),
      t("bookingMail.notes.private"),
    ].filter((note) => typeof note === "string"),
  };

  switch (kind) {
    case "confirmation":
    case "change":
      if (booking.status !== "confirmed") return undefined;
      return { ...withDetails, attachments: [await calendarFileOf(context, booking, place)] };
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
    case "start_reminder":
      return isActive(booking, now) ? withDetails : undefined;
    case "end_reminder":
      return isActive(booking, now) && about === booking.endsAt.toISOString() ? withDetails : undefined;
    case "cancellation": {
      const cancellation = {
        ...mail,
        paragraphs: [...mail.paragraphs, ...(await moneyParagraphs(db, booking, { kind, amount }))],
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
