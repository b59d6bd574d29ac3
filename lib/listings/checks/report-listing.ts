import { and, eq, isNull, lt, type SQL } from "drizzle-orm";
import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { dayMs } from "@/lib/core/brussels-time";
import { formatInstant } from "@/lib/core/format-stay";
import { emailInput, languageInput, parseInput, type RawInput, text } from "@/lib/core/input";
import { pagePath } from "@/lib/core/links";
import type { Platform, Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { type MailContext, sendMail } from "@/lib/platform/mail";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { limitRate, type RateRule } from "@/lib/platform/rate-limit";
import { translator } from "@/lib/platform/translator";
import { findPublishedSpot } from "../public-spot";
import { spots } from "../tables";
import { reportReasons } from "./report-reasons";
import { listingReports, type ReportOutcome } from "./tables";

export const maxReportLength = 2000;
/** After it was closed. */
export const reportsKeptDays = 180;

const reportInput = z.object({
  reason: z.enum(reportReasons),
  // A browser counts a line break as one character, and sends two.
  message: z
    .string()
    .overwrite((typed) => typed.replaceAll("\r\n", "\n"))
    .pipe(text(maxReportLength).min(1)),
  email: emailInput,
  language: languageInput,
});

const perAddress: RateRule = { name: "listing-report-address", limit: 10, windowSeconds: 3600, shared: true };
const perEmail: RateRule = { name: "listing-report-email", limit: 5, windowSeconds: 86_400, shared: true };

const mailOrder = z.object({ reportId: z.uuid(), news: z.enum(["received", "closed"]) });

export const reportMailJob = defineJob("mail-listing-report", mailOrder);

/** Anyone's word to staff that something is wrong with a listing. Sending the same again adds nothing. */
export async function reportListing(
  context: Pick<Platform, "db" | "clock" | "settings">,
  input: RawInput<typeof reportInput> & { spot_id?: unknown },
  caller: { address: string },
): Promise<void> {
  const report = parseInput(reportInput, input, {
    reason: () => new AppError("invalid_input", "report_reason", { field: "reason" }),
  });
  const { id: spotId } = await findPublishedSpot(context.db, input.spot_id);
  await limitRate(context, perAddress, caller.address);
  await limitRate(context, perEmail, report.email);
  await context.db.transaction(async (db) => {
    // One at a time with its twin, and with a decision of staff, which closes only what they saw.
    await db.select({ id: spots.id }).from(spots).where(eq(spots.id, spotId)).for("no key update");
    const { postcode } = await findPublishedSpot(db, spotId);
    const isTwin = and(
      isOpenReportOf(spotId),
      eq(listingReports.email, report.email),
      eq(listingReports.reason, report.reason),
      eq(listingReports.message, report.message),
    );
    if ((await db.$count(listingReports, isTwin)) > 0) return;
    const stored = await db
      .insert(listingReports)
      .values({ ...report, spotId, postcode, openedAt: context.clock.now() })
      .returning({ reportId: listingReports.id });
    for (const { reportId } of stored) await enqueue(db, reportMailJob, { reportId, news: "received" });
  });
}

export const isOpenReport = isNull(listingReports.closedAt);

export const isOpenReportOf = (spotId: string) => and(isOpenReport, eq(listingReports.spotId, spotId));

/** Tells each reporter the outcome. */
export async function closeReports(
  { db, clock }: Store,
  which: SQL | undefined,
  outcome: ReportOutcome,
): Promise<void> {
  const closed = await db
    .update(listingReports)
    .set({ outcome, closedAt: clock.now() })
    .where(and(isOpenReport, which))
    .returning({ reportId: listingReports.id });
  for (const { reportId } of closed) await enqueue(db, reportMailJob, { reportId, news: "closed" });
}

/** Closes the reports of listings that went with their owner's account, and erases those that were closed long ago. */
export async function sweepReports({ db, clock }: Store): Promise<void> {
  await db.transaction((tx) => closeReports({ db: tx, clock }, isNull(listingReports.spotId), "removed"));
  const cutoff = new Date(clock.now().getTime() - reportsKeptDays * dayMs);
  await db.delete(listingReports).where(lt(listingReports.closedAt, cutoff));
}

/**
 * Nobody has shown that the address is hers. So the mail holds nothing that a person typed: not her text,
 * and not the listing's name or street, since the listing could be her own.
 */
export async function mailReporter(
  context: Store & MailContext,
  { reportId, news }: z.output<typeof mailOrder>,
): Promise<void> {
  const [report] = await context.db.select().from(listingReports).where(eq(listingReports.id, reportId));
  if (!report) return;
  const { spotId, postcode, language } = report;
  const state = (news === "closed" && report.outcome) || "received";
  const t = translator(language);
  const subject = t(`listingReport.mail.${state}.subject`);
  const isOnline = spotId && state !== "suspended";
  await sendMail(context, {
    id: `listing-report:${reportId}:${news}`,
    to: report.email,
    language,
    subject,
    heading: subject,
    paragraphs: [t(`listingReport.mail.${state}.body`)],
    facts: [
      { label: t("listingReport.mail.listing"), value: t("listingReport.mail.inPostcode", { postcode }) },
      { label: t("listingStatusMail.reason"), value: t(`listingReport.reasons.${report.reason}`) },
      { label: t("listingReport.mail.sent"), value: formatInstant(report.openedAt, language) },
    ],
    links: isOnline
      ? [
          {
            label: t("listingReport.mail.open"),
            url: context.settings.PUBLIC_URL + pagePath(language, `/spots/${spotId}`),
          },
        ]
      : [],
    notes: [t("listingReport.mail.notYou")],
  });
}

/** For the export of her account. */
export function exportReports(db: Database, email: string) {
  const { spotId, reason, message, language, openedAt, outcome, closedAt } = listingReports;
  return db
    .select({ spot_id: spotId, reason, message, language, at: openedAt, outcome, closed_at: closedAt })
    .from(listingReports)
    .where(eq(listingReports.email, email))
    .orderBy(openedAt);
}

export async function eraseReportsBy(db: Database, email: string): Promise<void> {
  await db.delete(listingReports).where(eq(listingReports.email, email));
}
