import type { Cents } from "@/lib/core/money";
import type { Database } from "@/lib/platform/database";
import { translator } from "@/lib/platform/translator";
import type { BookingRow } from "../tables";
import { wasCancelledWithRefund } from "../terms";
import { driverMoneyParagraphs } from "./describe-money";
import { readMoney } from "./read-money";

export type MoneyMailKind = "cancellation" | "late_payment" | "refund" | "refund_delayed" | "dispute_outcome";

/** What follows the opening of a guest's mail about `amount`. Empty if there is nothing left to tell. */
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
      if (!wasCancelledWithRefund(booking)) return [t("bookingMail.noRefund")];
      // That it has been sent is for the refund's own mail to say.
      const justSent = Math.min(Math.max(0, amount - money.pending), money.refunded);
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
