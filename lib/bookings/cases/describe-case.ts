import { formatInstant } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import { translator } from "@/lib/platform/translator";
import type { BookingMoney } from "../money/read-money";
import { answerDueAt, type Case } from "./read-cases";

export interface CaseNotice {
  title: string;
  paragraphs: string[];
}

/** The yes or no follows from the money itself, so the two cannot disagree. */
export function getsMoneyBack(report: Case, { afterDispute, returnedByBank }: BookingMoney): boolean {
  return report.isRefundedSince || afterDispute + returnedByBank > 0;
}

/** For her pass and her mail: when she will hear and what she can expect, or else the answer and its reason. */
export function describeCaseToDriver(
  report: Case,
  money: BookingMoney,
  { language, now }: { language: Language; now: Date },
): CaseNotice {
  const t = translator(language);
  const { closedAt, finding, answer } = report;
  if (closedAt) {
    const reasons = [finding && t("cases.finding", { finding: t(`cases.findings.${finding}`) }), answer];
    return {
      title: t(getsMoneyBack(report, money) ? "cases.guest.yes" : "cases.guest.no"),
      paragraphs: reasons.filter((reason) => reason !== null),
    };
  }
  const dueAt = answerDueAt(report.openedAt);
  return {
    title: t("cases.guest.received"),
    paragraphs: [
      t(now > dueAt ? "cases.guest.late" : "cases.guest.when", { due: formatInstant(dueAt, language) }),
      t("cases.guest.expect"),
    ],
  };
}

/** Staff's own words to the guest are not hers to read. */
export function describeCaseToOwner({ closedAt, finding }: Case, language: Language): string[] {
  const t = translator(language);
  if (!closedAt) return [t("cases.owner.open")];
  return [
    t("cases.owner.closed"),
    ...(finding ? [t("cases.finding", { finding: t(`cases.findings.${finding}`) })] : []),
  ];
}
