import { eq } from "drizzle-orm";
import { formatStay } from "@/lib/core/format-stay";
import { formatMoney } from "@/lib/core/money";
import { readBalances } from "@/lib/ledger/read-balances";
import { keyWithholderAt } from "@/lib/listings/key-withholder";
import type { Mail } from "@/lib/mail/mail";
import { translator } from "@/lib/platform/translator";
import type { Store } from "../context";
import { type BookingRow, supportCases } from "../tables";
import type { MailOrder, OwnerMailKind } from "./queue-mail";
import { ownerContact } from "./recipients";

/** An owner learns the plate, and the phone number only when the guest needs her help. */
export async function composeOwnerMail(
  { db }: Store,
  booking: BookingRow,
  { kind, about }: MailOrder & { kind: OwnerMailKind },
): Promise<Omit<Mail, "id"> | undefined> {
  const owner = await ownerContact(db, booking);
  if (!owner) return undefined;
  const { language } = owner;
  const t = translator(language);
  const values = { spot: booking.place.name, stay: formatStay(booking.stay, language) };
  const { owed_to_owners: share } = await readBalances(db, { bookingId: booking.id, beforeTransfers: true });
  const [report] =
    kind === "owner_case" && about
      ? await db.select().from(supportCases).where(eq(supportCases.id, about))
      : [];
  const withhold = await keyWithholderAt(db, booking.spotId);
  const facts = [
    ["problem", report && t(`parkingProblems.${report.problem}`)],
    ["message", withhold(report?.message)],
    ["phone", report && booking.phone],
    ["spot", values.spot],
    ["stay", values.stay],
    ["plate", booking.plate],
    ["share", !report && formatMoney(share, language)],
    ["reference", booking.reference],
  ] as const;
  return {
    to: owner.email,
    language,
    subject: t(`bookingMail.${kind}.subject`, values),
    heading: t(`bookingMail.${kind}.heading`),
    paragraphs: [t(`bookingMail.${kind}.body`)],
    facts: facts.flatMap(([name, value]) =>
      value ? [{ label: t(`bookingMail.facts.${name}`), value }] : [],
    ),
  };
}
