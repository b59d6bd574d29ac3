import { and, asc, eq } from "drizzle-orm";
import { ownerContact } from "@/lib/auth/users";
import { findById } from "@/lib/bookings/find-booking";
import { type BookingRow, bookings } from "@/lib/bookings/tables";
import { formatDayRange, formatStay } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import { monthAround } from "@/lib/core/months";
import type { Store } from "@/lib/platform/context";
import type { MailContext } from "@/lib/platform/mail";
import { sendMail } from "@/lib/platform/mail";
import { translator } from "@/lib/platform/translator";
import { endOf } from "./earnings/booking-figures";
import { findAccount } from "./payout-account";
import { listReleased } from "./read-position";
import { type TransferRow, transfers } from "./tables";

const maxStaysListed = 10;

const earningsUrl = ({ settings }: MailContext, language: Language) =>
  new URL(pagePath(language, "/owner/earnings"), settings.PUBLIC_URL).href;

type Paid = { transfer: TransferRow; booking: BookingRow };

function describe({ booking: { place, stay }, transfer: { month } }: Paid, language: Language): string {
  const days = month
    ? formatDayRange(monthAround(stay.from, month).from, month, language)
    : formatStay(stay, language);
  return `${place.name} · ${days}`;
}

/** One mail for the transfers that were released together. */
export async function mailPayout(context: Store & MailContext, { payoutId }: { payoutId: string }) {
  const paid = await context.db
    .select({ transfer: transfers, booking: bookings })
    .from(transfers)
    .innerJoin(bookings, eq(bookings.id, transfers.bookingId))
    .where(and(eq(transfers.payoutId, payoutId), eq(transfers.status, "paid")))
    .orderBy(asc(endOf(transfers.month)));
  const total = (part: "amount" | "netted", rows = paid) =>
    rows.reduce((sum, { transfer }) => sum + transfer[part], 0);
  const owner = paid[0] && total("amount") > 0 && (await ownerContact(context.db, paid[0].booking));
  if (!owner) return;

  const { email, language } = owner;
  const t = translator(language);
  const amount = formatMoney(total("amount"), language);
  const keyOf = ({ transfer }: Paid) => `${transfer.bookingId} ${transfer.month}`;
  const stays = [...new Map(paid.map((row) => [keyOf(row), row])).values()];
  const shareOf = (stay: Paid) => {
    const own = paid.filter((row) => keyOf(row) === keyOf(stay));
    return formatMoney(total("amount", own) + total("netted", own), language);
  };
  const facts =
    stays.length > maxStaysListed
      ? [{ label: t("payoutMail.paid.stays"), value: String(stays.length) }]
      : stays.map((stay) => ({ label: shareOf(stay), value: describe(stay, language) }));
  if (total("netted") > 0)
    facts.push({ label: formatMoney(-total("netted"), language), value: t("payoutMail.paid.netted") });
  await sendMail(context, {
    id: `payout:${payoutId}:${paid.length}`,
    to: email,
    language,
    subject: t("payoutMail.paid.subject", { amount }),
    heading: t("payoutMail.paid.subject", { amount }),
    paragraphs: [t("payoutMail.paid.body")],
    facts,
    button: { label: t("payoutMail.paid.button"), url: earningsUrl(context, language) },
  });
}

export async function mailReminder(
  context: Store & MailContext,
  { ownerId, at }: { ownerId: string; at: string },
): Promise<void> {
  const { db } = context;
  const account = await findAccount(db, ownerId);
  const { shares, owed } = await listReleased(context, ownerId);
  if (account?.readiness !== "incomplete" || !shares[0] || owed <= 0) return;
  const owner = await ownerContact(db, await findById(db, shares[0].bookingId));
  if (!owner) return;

  const { email, language } = owner;
  const t = translator(language);
  const subject = t("payoutMail.reminder.subject", { amount: formatMoney(owed, language) });
  await sendMail(context, {
    id: `payout-reminder:${ownerId}:${at}`,
    to: email,
    language,
    subject,
    heading: subject,
    paragraphs: [t("payoutMail.reminder.body")],
    button: { label: t("payoutMail.reminder.button"), url: earningsUrl(context, language) },
  });
}
