import type { Language } from "@/lib/core/language";
import type { Cents } from "@/lib/core/money";
import { formatMoney } from "@/lib/core/money";
import { listRefundable } from "@/lib/payments/refundable";
import type { Database } from "@/lib/platform/database";
import { translator } from "@/lib/platform/translator";
import type { BookingRow } from "../tables";
import { wasCancelledWithRefund } from "../terms";
import type { BookingMoney } from "./read-money";
import { readMoney } from "./read-money";

const driverParts = ["refunded", "byHand", "returnedByBank", "pending", "delayed", "afterDispute"] as const;

type DriverMoney = Partial<Pick<BookingMoney, (typeof driverParts)[number]>>;

export interface MoneyNotice {
  kind: (typeof driverParts)[number];
  title: string;
  text: string;
}

/** What the driver has got back, gets back or waits for. Empty if nothing goes back. */
export function describeDriverMoney(money: DriverMoney, language: Language): MoneyNotice[] {
  const t = translator(language);
  const { refunded = 0, byHand = 0 } = money;
  return driverParts.flatMap((kind) => {
    const amount = kind === "refunded" ? refunded - byHand : money[kind];
    if (!amount) return [];
    const title = t(`money.driver.${kind}`, { amount: formatMoney(amount, language) });
    const hasLeft = kind === "refunded" || kind === "pending";
    return { kind, title, text: t(hasLeft ? "money.refundTime" : `money.why.${kind}`) };
  });
}

/** The same, as paragraphs of a mail. */
export function driverMoneyParagraphs(money: DriverMoney, language: Language): string[] {
  return describeDriverMoney(money, language).map(({ title, text }, index, all) =>
    all.slice(index + 1).some((later) => later.text === text) ? `${title}.` : `${title}. ${text}`,
  );
}

/** What the owner keeps of a booking, and what that waits for. */
export function describeOwnerMoney(money: BookingMoney, language: Language): string[] {
  const t = translator(language);
  const { share, frozen, overpaid, afterDispute, hasOpenDispute } = money;
  const say = (
    key: "keeps" | "waitsForDispute" | "waitsForCase" | "afterDispute" | "overpaid",
    cents: number,
  ) => t(`money.owner.${key}`, { amount: formatMoney(cents, language) });
  return [
    ...(share === 0 ? [t("money.owner.keepsNothing")] : []),
    ...(share > frozen ? [say("keeps", share - frozen)] : []),
    ...(frozen > 0 ? [say(hasOpenDispute ? "waitsForDispute" : "waitsForCase", frozen)] : []),
    ...(share === 0 && afterDispute > 0 ? [say("afterDispute", afterDispute)] : []),
    ...(overpaid > 0 ? [say("overpaid", overpaid)] : []),
  ];
}

type MoneyMailKind = "cancellation" | "late_payment" | "refund" | "refund_delayed" | "dispute_outcome";

/** What follows the opening of a driver's mail about `amount`. Empty if there is nothing left to tell. */
export async function moneyParagraphs(
  db: Database,
  booking: BookingRow,
  { kind, amount }: { kind: MoneyMailKind; amount: Cents },
): Promise<string[]> {
  const { language } = booking;
  const t = translator(language);
  const money = await readMoney(db, booking);
  const stuck = { delayed: money.delayed, afterDispute: money.afterDispute };
  switch (kind) {
    case "cancellation": {
      if (!wasCancelledWithRefund(booking) && amount + money.afterDispute === 0)
        return [t("bookingMail.noRefund")];
      // That it has been sent is for the refund's own mail to say.
      const justSent = Math.min(Math.max(0, amount - money.pending), money.refunded - money.byHand);
      const promised = { pending: money.pending + justSent, refunded: money.refunded - justSent };
      return driverMoneyParagraphs({ ...money, ...promised }, language);
    }
    case "late_payment":
    case "refund":
      return [t("money.refundTime"), ...driverMoneyParagraphs(stuck, language)];
    case "refund_delayed":
      return driverMoneyParagraphs(stuck, language);
    case "dispute_outcome":
      return [
        ...(money.returnedByBank > 0 ? [] : [t("bookingMail.dispute_outcome.nothingReturned")]),
        ...driverMoneyParagraphs(money, language),
      ];
  }
}

/** For the owner's page and mail: what goes back to the driver, and what that costs her. Empty if nothing does. */
export async function ownerRefundFacts(db: Database, booking: BookingRow, language: Language) {
  const paid = await listRefundable(db, booking.id);
  const refund = paid.reduce((sum, { payment, kept }) => sum + payment.received - kept, 0);
  if (refund === 0) return [];
  const firstShare = paid.reduce((sum, { payment: { order } }) => sum + order.total - order.commission, 0);
  const { share } = await readMoney(db, booking);
  const t = translator(language);
  return [
    { label: t("money.owner.refund"), value: formatMoney(refund, language) },
    { label: t("money.owner.outOfShare"), value: formatMoney(firstShare - share, language) },
  ];
}
