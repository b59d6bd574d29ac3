import { and, desc, eq, inArray, lt } from "drizzle-orm";
import { ownerContact } from "@/lib/auth/users";
import { formatDays, formatEnd, formatStay } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import { ownerBookingPath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import { stayDuring } from "@/lib/core/stay";
import { withoutLongNumbers } from "@/lib/core/withhold";
import type { Platform } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import type { Mail } from "@/lib/platform/mail";
import { translator } from "@/lib/platform/translator";
import { describeCaseToOwner, readCases } from "../cases/read-cases";
import { describeOwnerMoney, ownerRefundFacts } from "../money/describe-money";
import { readMoney } from "../money/read-money";
import { type BookingRow, bookingEvents } from "../tables";
import { describeMove } from "./describe-move";
import { type MailRequest, mailKey, type OwnerMailKind } from "./queue-mail";

/** An owner's mail names the plate, but never the driver's address or phone number. */
export async function composeOwnerMail(
  { db, settings }: Pick<Platform, "db" | "settings">,
  booking: BookingRow,
  request: MailRequest & { kind: OwnerMailKind },
): Promise<Omit<Mail, "id"> | undefined> {
  const { kind, about } = request;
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
  const change = kind === "owner_change" ? await describeChange(db, booking, request, language) : [];
  const isMonthly = Boolean(booking.stay.monthly);
  const isNewMonthly = isMonthly && kind === "owner_booking";
  // Later on, the sum of all months would read as one month's share.
  const showsShare = !isCallForHelp && !isSettlement && (!isMonthly || isNewMonthly);
  const facts = [
    ["problem", report && t(`parkingProblems.${report.problem}`)],
    ["message", report?.message && withoutLongNumbers(report.message)],
    ["spot", values.spot],
    ["stay", values.stay],
    ["plate", booking.plate],
    [isMonthly ? "firstShare" : "share", showsShare && formatMoney(money.share, language)],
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
      ...(isNewMonthly ? [t("bookingMail.owner_booking.monthly")] : []),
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

/** For the owner, from what to what. It is the change that this mail was queued for, whatever came after. */
async function describeChange(
  db: Database,
  booking: BookingRow,
  request: MailRequest,
  language: Language,
): Promise<string[]> {
  const t = translator(language);
  if (request.changed === "moved")
    return describeMove(db, booking, { orderId: request.about, reader: "owner", language });
  if (request.changed === "dropped") {
    const { days = [], by = "guest", amount = 0 } = request;
    const values = { by, days: formatDays(days, language), amount: formatMoney(amount, language) };
    return [t("bookingMail.owner_change.dropped", { ...values, isRefunded: String(amount > 0) })];
  }
  const { id, kind, key, bookingId } = bookingEvents;
  const ofBooking = eq(bookingId, booking.id);
  const queued = db
    .select({ id })
    .from(bookingEvents)
    .where(and(ofBooking, eq(kind, "mail_queued"), eq(key, mailKey(request))));
  const [change] = await db
    .select()
    .from(bookingEvents)
    .where(and(ofBooking, inArray(kind, ["extended", "plate_changed"]), lt(id, queued)))
    .orderBy(desc(id))
    .limit(1);
  // A driver who deleted her account took her plates along.
  if (!change?.details.to) return [];
  const [from, to] = [String(change.details.from), String(change.details.to)];
  if (change.kind === "plate_changed") return [t("bookingMail.owner_change.plate", { from, to })];
  const shown = (end: string) =>
    formatEnd(stayDuring({ start: booking.startsAt, end: new Date(end) }), language);
  return [t("bookingMail.owner_change.extended", { from: shown(from), to: shown(to) })];
}
