import type { Language } from "@/lib/core/language";
import { formatMoney } from "@/lib/core/money";
import { translator } from "@/lib/platform/translator";
import type { BookingMoney } from "./read-money";

const driverParts = ["refunded", "returnedByBank", "pending", "delayed", "afterDispute"] as const;

export type DriverMoney = Partial<Pick<BookingMoney, (typeof driverParts)[number]>>;

export interface MoneyNotice {
  kind: (typeof driverParts)[number];
  title: string;
  text: string;
}

/** What the guest has got back, gets back or waits for. Empty if nothing goes back. */
export function describeDriverMoney(money: DriverMoney, language: Language): MoneyNotice[] {
  const t = translator(language);
  return driverParts.flatMap((kind) => {
    const amount = money[kind];
    if (!amount) return [];
    const title = t(`money.guest.${kind}`, { amount: formatMoney(amount, language) });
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
  const { share, overpaid, afterDispute, hasOpenDispute, hasOpenCase } = money;
  const say = (
    key: "keeps" | "waitsForDispute" | "waitsForCase" | "afterDispute" | "overpaid",
    cents: number,
  ) => t(`money.owner.${key}`, { amount: formatMoney(cents, language) });
  const standing = (hasOpenDispute && "waitsForDispute") || (hasOpenCase && "waitsForCase") || "keeps";
  return [
    share > 0 ? say(standing, share) : t("money.owner.keepsNothing"),
    ...(share === 0 && afterDispute > 0 ? [say("afterDispute", afterDispute)] : []),
    ...(overpaid > 0 ? [say("overpaid", overpaid)] : []),
  ];
}
