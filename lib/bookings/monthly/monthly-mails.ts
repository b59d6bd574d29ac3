import { ownerContact } from "@/lib/auth/users";
import { addDays, type Day, today } from "@/lib/core/brussels-time";
import { formatDay, formatDays, formatPattern, summarizeDays } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import { ownerBookingPath, passPath } from "@/lib/core/links";
import { type Cents, formatMoney } from "@/lib/core/money";
import type { Month } from "@/lib/core/months";
import type { Platform } from "@/lib/platform/context";
import type { Mail } from "@/lib/platform/mail";
import { translator } from "@/lib/platform/translator";
import { currentAccess } from "../booked-place";
import type { MailRequest, MonthlyMailKind } from "../mail/queue-mail";
import { calendarFileOf } from "../pass/calendar-file";
import type { BookingRow } from "../tables";
import { describeMethod } from "./describe-method";
import { collectDay } from "./schedule";
import { readStanding, type Standing } from "./standing";
import { readHasStrayDebit } from "./stray-debit";

type Context = Pick<Platform, "db" | "clock" | "settings">;
type Request = MailRequest & { kind: MonthlyMailKind };

/** What one kind of mail adds to the frame that all share. */
interface Content {
  values?: Record<string, string>;
  /** These follow the opening. */
  more?: (string | false | undefined)[];
  facts?: [name: "month" | "amount" | "method", value: string | null][];
  button?: "pay" | "answer";
  tellsHowToStop?: boolean;
  hasCalendar?: boolean;
}

/** To the driver or to the owner. Nothing, if events have overtaken the mail. */
export async function composeMonthlyMail(
  context: Context,
  booking: BookingRow,
  request: Request,
): Promise<Omit<Mail, "id"> | undefined> {
  const { db, clock, settings } = context;
  const { kind } = request;
  const isForOwner = kind.startsWith("owner_");
  const reader = isForOwner ? await ownerContact(db, booking) : booking;
  if (!reader) return undefined;
  const { language } = reader;
  const t = translator(language);
  const hasStrayDebit = await readHasStrayDebit(db, booking.id);
  const content = contentOf(
    { ...(await readStanding(db, booking)), hasStrayDebit },
    request,
    language,
    today(clock.now()),
  );
  if (!content) return undefined;

  const values = { spot: booking.place.name, ...content.values };
  const path = isForOwner ? ownerBookingPath(language, booking.id) : passPath(language, booking.pass);
  const open = t(isForOwner ? "bookingMail.openBooking" : "bookingMail.openPass");
  return {
    to: reader.email,
    language,
    subject: t(`monthlyMail.${kind}.subject`, values),
    heading: t(`monthlyMail.${kind}.heading`, values),
    paragraphs: [t(`monthlyMail.${kind}.body`, values), ...(content.more ?? [])].filter(
      (text) => typeof text === "string",
    ),
    facts: [
      ...(content.facts ?? []).flatMap(([name, value]) =>
        value ? { label: t(`monthlyMail.facts.${name}`), value } : [],
      ),
      { label: t("bookingMail.facts.spot"), value: values.spot },
      { label: t("bookingMail.facts.stay"), value: formatPattern(booking.stay, language) },
      ...(isForOwner ? [{ label: t("bookingMail.facts.plate"), value: booking.plate }] : []),
      { label: t("bookingMail.facts.reference"), value: booking.reference },
    ],
    button: {
      label: content.button ? t(`monthlyMail.${content.button}`) : open,
      url: settings.PUBLIC_URL + path,
    },
    notes: content.tellsHowToStop ? [t("monthlyMail.howToStop")] : [],
    attachments: content.hasCalendar
      ? [await calendarFileOf(context, booking, (await currentAccess(db, booking, clock.now())).place)]
      : [],
  };
}

function contentOf(
  standing: Standing & { hasStrayDebit: boolean },
  request: Request,
  language: Language,
  now: Day,
): Content | undefined {
  const { booking, plan, billed, due, hasStrayDebit } = standing;
  const { kind, about, amount = 0, days = [], failure } = request;
  const { priceChange: change, payBy } = plan;
  const t = translator(language);
  const money = (cents: Cents) => formatMoney(cents, language);
  const date = (day: Day = now) =>
    formatDay(day, language, { day: "numeric", month: "long", year: "numeric" });
  const span = ({ from, to }: Month) =>
    `${formatDay(from, language, { day: "numeric", month: "long" })} – ${date(to)}`;
  const method = plan.method && describeMethod(plan.method, language);
  const month = billed.find(({ sale }) => sale.id === about);
  const closedNote =
    month &&
    month.creditedDays.length > 0 &&
    t("monthlyMail.closedDays", { days: formatDays(month.creditedDays, language) });

  switch (kind) {
    case "month_announced": {
      if (!month || (!month.sale.paidAt && month !== due)) return undefined;
      const { total } = month.sale;
      if (total > 0 && !plan.method) return undefined;
      return {
        values: {
          amount: money(total),
          // Her notice counts from the day on which this leaves.
          date: date(collectDay(month, now)),
          from: date(month.from),
          how: total > 0 ? (plan.method?.kind ?? "card") : "free",
        },
        more: [!month.sale.paidAt && closedNote, t("monthlyMail.howToStop")],
        facts: [
          ["month", span(month)],
          ["amount", money(total)],
          ["method", total > 0 ? method : null],
        ],
      };
    }
    case "month_unpaid": {
      if (!due?.sale || !payBy) return undefined;
      const total = money(due.sale.total);
      return {
        values: { amount: total, payBy: date(payBy), why: failure ?? "" },
        more: [
          t(payBy < due.from ? "monthlyMail.endsUnpaid" : "monthlyMail.endsOwing", { payBy: date(payBy) }),
        ],
        facts: [
          ["month", span(due)],
          ["amount", total],
        ],
        button: "pay",
        tellsHowToStop: true,
      };
    }
    case "month_paid":
      if (!month || month.sale.total === 0 || month.from > (booking.lastDay ?? month.from)) return undefined;
      return {
        values: {
          amount: money(month.sale.total),
          to: date(booking.lastDay && booking.lastDay < month.to ? booking.lastDay : month.to),
        },
        more: [closedNote],
        facts: [
          ["month", span(month)],
          ["amount", money(month.sale.total)],
        ],
        tellsHowToStop: !booking.lastDay,
        hasCalendar: true,
      };
    case "month_returned":
      return { values: { amount: money(amount) }, more: [t("money.refundTime")] };
    case "method_lost":
      return due && !plan.method && !payBy ? { tellsHowToStop: true } : undefined;
    case "closure":
    case "reopening":
      return { values: { days: summarizeDays(days, language), amount: money(amount) }, hasCalendar: true };
    case "price_proposed":
    case "price_reminder": {
      if (!due || (kind === "price_proposed" && amount !== (change ?? plan).price)) return undefined;
      const isAsked = change?.isAgreed === false;
      if (!isAsked && (kind === "price_reminder" || amount > plan.price)) return undefined;
      return {
        values: {
          change: (isAsked && "higher") || (change ? "lower" : "withdrawn"),
          old: money(plan.price),
          amount: money((change ?? plan).price),
          from: date(change?.from),
          lastDay: date(change ? addDays(change.from, -1) : now),
        },
        button: isAsked ? "answer" : undefined,
      };
    }
    case "price_accepted":
    case "owner_price_accepted":
      return {
        values: { amount: money(amount), from: date(days[0]) },
        tellsHowToStop: kind === "price_accepted",
      };
    case "monthly_end":
    case "owner_monthly_end": {
      const { lastDay } = booking;
      if (!lastDay || !plan.endedBy || booking.status !== "confirmed") return undefined;
      const values = { by: plan.endedBy, lastDay: date(lastDay), isOver: String(lastDay < now) };
      const [refund, owed] = [{ amount: money(amount) }, { amount: money(plan.owed) }];
      if (kind === "owner_monthly_end") {
        return {
          values,
          more: [
            amount > 0 && t("monthlyMail.ownerRefund", refund),
            plan.owed > 0 && t("monthlyMail.ownerOwed", owed),
          ],
        };
      }
      return {
        values,
        more: [
          t(due ? "monthlyMail.stillCollected" : "monthlyMail.nothingMore"),
          amount > 0 && `${t("monthlyMail.refund", refund)} ${t("money.refundTime")}`,
          hasStrayDebit && t("monthlyMail.debitComesBack"),
          plan.owed > 0 && t("monthlyMail.owed", owed),
        ],
        hasCalendar: true,
      };
    }
  }
}
