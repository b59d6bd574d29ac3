import { eq } from "drizzle-orm";
import { ownerContact } from "@/lib/auth/users";
import { formatStay } from "@/lib/core/format-stay";
import { ownerBookingPath, passPath } from "@/lib/core/links";
import { withoutLongNumbers } from "@/lib/core/withhold";
import { keyWithholderAt } from "@/lib/listings/key-withholder";
import type { Platform } from "@/lib/platform/context";
import type { Mail } from "@/lib/platform/mail";
import { translator } from "@/lib/platform/translator";
import type { MailRequest } from "../mail/queue-mail";
import type { BookingRow } from "../tables";
import { selectMessages } from "./read-messages";
import { bookingMessages } from "./tables";

/** Mail is forwarded and kept, so it holds no photo, and nothing that may be a code or a phone number. */
export async function composeMessageMail(
  { db, settings }: Pick<Platform, "db" | "settings">,
  booking: BookingRow,
  { kind, about = "" }: MailRequest,
): Promise<Omit<Mail, "id"> | undefined> {
  const isForOwner = kind === "owner_message";
  const reader = isForOwner ? await ownerContact(db, booking) : booking;
  const [message] = await selectMessages(db, eq(bookingMessages.id, about));
  if (!reader || !message) return undefined;
  const { language } = reader;
  const t = translator(language);
  const { author, phrase, text, hasPhoto } = message;
  const words = text && withoutLongNumbers((await keyWithholderAt(db, booking.spotId))(text));
  const values = { author, spot: booking.place.name, stay: formatStay(booking.stay, language) };
  const path = isForOwner ? ownerBookingPath(language, booking.id) : passPath(language, booking.pass);
  const paragraphs = [
    phrase && t("thread.mail.quote", { words: t(`thread.phrases.${phrase}`) }),
    words && t("thread.mail.quote", { words }),
    words !== text && t("thread.mail.withheld"),
    hasPhoto && t("thread.mail.photo"),
  ];
  return {
    to: reader.email,
    language,
    subject: `${t("thread.mail.heading", values)} · ${values.spot}`,
    heading: t("thread.mail.heading", values),
    paragraphs: paragraphs.filter((paragraph) => typeof paragraph === "string"),
    facts: [
      { label: t("bookingMail.facts.spot"), value: values.spot },
      { label: t("bookingMail.facts.stay"), value: values.stay },
      { label: t("bookingMail.facts.reference"), value: booking.reference },
    ],
    button: { label: t("thread.mail.answer"), url: `${settings.PUBLIC_URL}${path}#messages` },
    notes: [t("thread.mail.noReply", { reader: isForOwner ? "owner" : "guest" })],
  };
}
