import { desc, eq } from "drizzle-orm";
import { hourMs } from "@/lib/core/brussels-time";
import { formatInstant } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import { terms } from "@/lib/core/terms";
import { keyWithholderAt } from "@/lib/listings/key-withholder";
import { listRefunds } from "@/lib/payments/refunds";
import type { RefundReason, RefundRow } from "@/lib/payments/tables";
import type { Database } from "@/lib/platform/database";
import { translator } from "@/lib/platform/translator";
import type { BookingMoney } from "../money/read-money";
import type { BookingRow } from "../tables";
import { supportCases } from "./tables";

type Case = Awaited<ReturnType<typeof readCases>>[number];

/** The others give back a payment that bought nothing. */
const granted: RefundReason[] = ["staff", "dashboard", "cancelled"];

/** The time by which the driver is promised an answer. */
export const answerDueAt = (openedAt: Date) => new Date(openedAt.getTime() + terms.caseAnswerHours * hourMs);

/** A booking's cases, the latest first, without what staff wrote for each other. */
export async function readCases(db: Database, booking: BookingRow) {
  const { id, problem, message, openedAt, closedAt, finding, answer } = supportCases;
  const rows = await db
    .select({ id, problem, message, openedAt, closedAt, finding, answer })
    .from(supportCases)
    .where(eq(supportCases.bookingId, booking.id))
    .orderBy(desc(openedAt), desc(closedAt));
  if (rows.length === 0) return [];
  const withhold = await keyWithholderAt(db, booking.spotId);
  const refunds = (await listRefunds(db, booking.id)).filter(({ reason }) => granted.includes(reason));
  return rows.map((row) => ({
    ...row,
    message: withhold(row.message),
    answer: withhold(row.answer),
    isRefundedSince: refunds.some((refund) => answers(refund, row, booking)),
  }));
}

/** Staff may think better of a no, but a cancellation after the case was closed has nothing to do with it. */
function answers(
  { reason, createdAt }: RefundRow,
  { openedAt, closedAt }: { openedAt: Date; closedAt: Date | null },
  { cancelledAt }: BookingRow,
): boolean {
  if (reason === "cancelled" && closedAt && cancelledAt && cancelledAt > closedAt) return false;
  return createdAt >= openedAt;
}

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
  const { problem, closedAt, finding, answer } = report;
  if (closedAt) {
    const reasons = [finding && t("cases.finding", { finding: t(`cases.findings.${finding}`) }), answer];
    // Who could not leave did not ask for money.
    const otherwise = problem === "cannot_leave" ? "cannotLeave.closed" : "cases.driver.no";
    return {
      title: t(getsMoneyBack(report, money) ? "cases.driver.yes" : otherwise),
      paragraphs: reasons.filter((reason) => reason !== null),
    };
  }
  if (problem === "cannot_leave")
    return { title: t("cannotLeave.alerted"), paragraphs: [t("cannotLeave.alertedText")] };
  const dueAt = answerDueAt(report.openedAt);
  return {
    title: t("cases.driver.received"),
    paragraphs: [
      t(now > dueAt ? "cases.driver.late" : "cases.driver.when", { due: formatInstant(dueAt, language) }),
      t("cases.driver.expect"),
    ],
  };
}

/** Staff's own words to the driver are not hers to read. */
export function describeCaseToOwner({ problem, closedAt, finding }: Case, language: Language): string[] {
  const t = translator(language);
  if (!closedAt) return [t(problem === "cannot_leave" ? "cannotLeave.toOwner" : "cases.owner.open")];
  return [
    t("cases.owner.closed"),
    ...(finding ? [t("cases.finding", { finding: t(`cases.findings.${finding}`) })] : []),
  ];
}
