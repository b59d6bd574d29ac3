import { ownerContact } from "@/lib/auth/users";
import { formatStay } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import { ownerBookingPath, passPath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import type { Platform } from "@/lib/platform/context";
import type { Mail } from "@/lib/platform/mail";
import { translator } from "@/lib/platform/translator";
import type { MailRequest, OverstayMailKind } from "../mail/queue-mail";
import type { BookingRow } from "../tables";
import { listOverstays } from "./settle-overstay";
import { describeOverstay, describeWarning, readOverstay } from "./view-overstay";

type Context = Pick<Platform, "db" | "clock" | "settings">;
type Composed = Promise<Omit<Mail, "id"> | undefined>;

/** Says what the pass or the owner's page says. Nothing, if later news has overtaken the mail. */
export async function composeOverstayMail(
  context: Context,
  booking: BookingRow,
  { kind, about = "", amount = 0 }: MailRequest & { kind: OverstayMailKind },
): Composed {
  const { db, settings } = context;
  if (kind === "space_taken" || kind === "space_free") return composeWarning(context, booking, kind, about);
  if (kind === "overstay_declined" || kind === "overstay_returned") {
    const { language } = booking;
    const t = translator(language);
    const text = t(`overstay.${kind}.text`, { amount: formatMoney(amount, language) });
    return toDriver(context, booking, t(`overstay.${kind}.title`), [text]);
  }
  const row = (await listOverstays(db, booking.id)).find(({ id, step }) => `${id}:${step}` === about);
  const isForOwner = kind === "owner_overstay" || kind === "owner_overstay_unpaid";
  const reader = isForOwner ? await ownerContact(db, booking) : booking;
  if (!row || !reader) return undefined;

  const { language } = reader;
  const t = translator(language);
  const overstay = await readOverstay(context, row);
  const { title, paragraphs, facts } = describeOverstay(
    booking,
    overstay,
    isForOwner ? "owner" : "driver",
    language,
  );
  const heading = kind === "overstay_reminder" ? t("overstay.reminder", { title }) : title;
  const button = isForOwner
    ? {
        label: t("bookingMail.openBooking"),
        url: settings.PUBLIC_URL + ownerBookingPath(language, booking.id),
      }
    : passButton(context, booking);
  return {
    to: reader.email,
    language,
    subject: `${heading} · ${booking.place.name}`,
    heading,
    paragraphs,
    facts: [...facts, ...factsOf(booking, language)],
    button,
  };
}

async function composeWarning(
  context: Context,
  booking: BookingRow,
  kind: OverstayMailKind,
  about: string,
): Composed {
  const warning = await describeWarning(context, booking, about.split(":")[0]);
  if (!warning || warning.isCleared !== (kind === "space_free")) return undefined;
  const { language } = booking;
  const t = translator(language);
  const { title, paragraphs, alternatives } = warning;
  const offer =
    alternatives &&
    t("bookingMail.otherSpots", {
      count: alternatives.spots.length,
      stay: formatStay(alternatives.stay, language),
    });
  const mail = toDriver(context, booking, title, offer ? [...paragraphs, offer] : paragraphs);
  return {
    ...mail,
    facts: [{ label: t("bookingMail.facts.stay"), value: formatStay(booking.stay, language) }, ...mail.facts],
    links: alternatives && [
      ...alternatives.spots.map(({ name, price, url }) => ({
        label: `${name} · ${formatMoney(price.total, language)}`,
        url,
      })),
      { label: t("bookingMail.findAnother"), url: alternatives.moreUrl },
    ],
  };
}

const toDriver = (context: Context, booking: BookingRow, heading: string, paragraphs: string[]) => ({
  to: booking.email,
  language: booking.language,
  subject: `${heading} · ${booking.place.name}`,
  heading,
  paragraphs,
  facts: factsOf(booking, booking.language),
  button: passButton(context, booking),
});

const passButton = ({ settings }: Context, { language, pass }: BookingRow) => ({
  label: translator(language)("bookingMail.openPass"),
  url: settings.PUBLIC_URL + passPath(language, pass),
});

function factsOf({ place, plate, reference }: BookingRow, language: Language) {
  const t = translator(language);
  return [
    { label: t("bookingMail.facts.spot"), value: place.name },
    { label: t("bookingMail.facts.plate"), value: plate },
    { label: t("bookingMail.facts.reference"), value: reference },
  ];
}
