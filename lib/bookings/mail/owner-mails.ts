import { formatStay } from "@/lib/core/format-stay";
import { ownerBookingPath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import type { Platform } from "@/lib/platform/context";
import type { Mail } from "@/lib/platform/mail/mail";
import { translator } from "@/lib/platform/translator";
import { describeCaseToOwner } from "../cases/describe-case";
import { readCases } from "../cases/read-cases";
import { describeOwnerMoney } from "../money/describe-money";
import { ownerRefundFacts } from "../money/owner-refund-facts";
import { readMoney } from "../money/read-money";
import type { BookingRow } from "../tables";
import { describeChange } from "./describe-change";
import type { MailOrder, OwnerMailKind } from "./queue-mail";
import { ownerContact } from "./recipients";

/** An owner learns the plate, and the phone number only when the guest needs her help. */
export async function composeOwnerMail(
  { db, settings }: Pick<Platform, "db" | "settings">,
  booking: BookingRow,
  order: MailOrder & { kind: OwnerMailKind },
): Promise<Omit<Mail, "id"> | undefined> {
  const { kind, about } = order;
  const owner = await ownerContact(db, booking);
  if (!owner) return undefined;
  const { language } = owner;
  const t = translator(language);
  const values = { spot: booking.place.name, stay: formatStay(booking.stay, language) };
  const money = await readMoney(db, booking);
  const report = (await readCases(db, booking)).find(({ id }) => id === about);
  const isCallForHelp = kind === "owner_case";
  const isSettlement =
    kind === "owner_case_closed" || kind === "owner_refund" || kind === "owner_dispute_outcome";
  const settlement =
    isSettlement || kind === "owner_cancellation"
      ? [...(report ? describeCaseToOwner(report, language) : []), ...describeOwnerMoney(money, language)]
      : [];
  const verdict = {
    verdict: money.returnedByBank > 0 ? "lost" : "won",
    amount: formatMoney(money.returnedByBank, language),
  };
  const change = kind === "owner_change" ? await describeChange(db, booking, order, language) : [];
  const facts = [
    ["problem", report && t(`parkingProblems.${report.problem}`)],
    ["message", report?.message],
    ["phone", isCallForHelp && booking.phone],
    ["spot", values.spot],
    ["stay", values.stay],
    ["plate", booking.plate],
    ["share", !isCallForHelp && !isSettlement && formatMoney(money.share, language)],
    ["reference", booking.reference],
  ] as const;
  return {
    to: owner.email,
    language,
    subject: t(`bookingMail.${kind}.subject`, values),
    heading: t(`bookingMail.${kind}.heading`),
    paragraphs: [
      ...change,
      t(`bookingMail.${kind}.body`, { ...verdict, by: booking.cancelledBy ?? "" }),
      ...settlement,
    ],
    facts: [
      ...(isSettlement ? await ownerRefundFacts(db, booking, language) : []),
      ...facts.flatMap(([name, value]) => (value ? [{ label: t(`bookingMail.facts.${name}`), value }] : [])),
    ],
    button: {
      label: t("bookingMail.openBooking"),
      url: settings.PUBLIC_URL + ownerBookingPath(language, booking.id),
    },
  };
}
