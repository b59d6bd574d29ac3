import { ownerContact } from "@/lib/auth/users";
import { formatStay } from "@/lib/core/format-stay";
import { ownerBookingPath, passPath } from "@/lib/core/links";
import { withoutLongNumbers } from "@/lib/core/withhold";
import type { Platform } from "@/lib/platform/context";
import type { Mail } from "@/lib/platform/mail";
import { translator } from "@/lib/platform/translator";
import type { MailRequest } from "../mail/queue-mail";
import type { BookingRow } from "../tables";
import { readCases } from "./read-cases";

/** The alert for the owner, or the driver's receipt for it. Nothing once the case is closed. */
export async function composeCannotLeaveMail(
  { db, settings }: Pick<Platform, "db" | "settings">,
  booking: BookingRow,
  { kind, about }: MailRequest,
): Promise<Omit<Mail, "id"> | undefined> {
  const side = kind === "owner_cannot_leave" ? "owner" : "guest";
  const reader = side === "owner" ? await ownerContact(db, booking) : booking;
  const report = (await readCases(db, booking)).find(({ id }) => id === about);
  if (!reader || !report || report.closedAt) return undefined;
  const { language } = reader;
  const t = translator(language);
  const spot = booking.place.name;
  const facts = [
    [
      t("bookingMail.facts.message"),
      side === "owner" && report.message && withoutLongNumbers(report.message),
    ],
    [t("bookingMail.facts.plate"), booking.plate],
    [t("bookingMail.facts.spot"), spot],
    [t("bookingMail.facts.stay"), formatStay(booking.stay, language)],
    [t("bookingMail.facts.reference"), booking.reference],
    [t("cannotLeave.mail.ourPhone"), settings.OPERATOR_PHONE],
  ] as const;
  const path =
    side === "owner"
      ? ownerBookingPath(language, booking.id)
      : `${passPath(language, booking.pass)}/cannot-leave`;
  return {
    to: reader.email,
    language,
    subject: t(`cannotLeave.mail.${side}.subject`, { spot }),
    heading: t(`cannotLeave.mail.${side}.heading`),
    paragraphs: [t(`cannotLeave.mail.${side}.body`)],
    facts: facts.flatMap(([label, value]) => (value ? [{ label, value }] : [])),
    button: {
      label: t(side === "owner" ? "bookingMail.openBooking" : "bookingMail.openPass"),
      url: settings.PUBLIC_URL + path,
    },
    notes: [t("thread.mail.noReply", { reader: side })],
  };
}
