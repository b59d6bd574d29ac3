import { and, count, desc, eq, inArray, isNotNull, ne, not, sql } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import { userContact } from "@/lib/auth/users";
import { requireStaff } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { fallbackLanguage } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import { closeReports, isOpenReport, isOpenReportOf } from "@/lib/listings/checks/report-listing";
import { addressClaims, type checkKinds, listingChecks, listingReports } from "@/lib/listings/checks/tables";
import { spotSecrets, spots } from "@/lib/listings/tables";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { type MailContext, sendMail } from "@/lib/platform/mail";
import { translator } from "@/lib/platform/translator";
import type { StaffContext, StaffInput } from "../context";
import { defineAction } from "../define-action";
import type { Effect } from "../wording";
import { findListing, listingInput, listingLine, lockListing } from "./listing-by-id";

export type QueueReason = "report" | (typeof checkKinds)[number];

/** One row for each reason to look at a listing. */
function waiting(db: Database) {
  return db
    .select({
      spotId: sql<string>`${listingReports.spotId}`.as("waiting_id"),
      reason: sql<QueueReason>`'report'`.as("waits_for"),
      openedAt: listingReports.openedAt,
      isAnnounced: listingReports.isAnnounced,
    })
    .from(listingReports)
    .where(and(isOpenReport, isNotNull(listingReports.spotId)))
    .unionAll(
      db
        .select({
          spotId: listingChecks.spotId,
          reason: listingChecks.kind,
          openedAt: listingChecks.openedAt,
          isAnnounced: listingChecks.isAnnounced,
        })
        .from(listingChecks),
    )
    .as("waiting");
}

export async function countListingsToCheck({ db }: StaffContext, { actor }: StaffInput): Promise<number> {
  requireStaff(actor, "support");
  const queue = waiting(db);
  const [total] = await db.select({ count: sql<number>`count(distinct ${queue.spotId})::int` }).from(queue);
  return total?.count ?? 0;
}

export type QueuedListing = Awaited<ReturnType<typeof listListingsToCheck>>[number];

/** The first 100: reported listings, then shared addresses, then first listings, each by how long they have waited. */
export async function listListingsToCheck({ db }: StaffContext, { actor }: StaffInput) {
  requireStaff(actor, "support");
  const queue = waiting(db);
  const has = (reason: QueueReason) => desc(sql`bool_or(${queue.reason} = ${reason})`);
  const since = sql`min(${queue.openedAt})`.mapWith(listingChecks.openedAt);
  return db
    .select({ ...listingLine, reasons: sql<QueueReason[]>`array_agg(distinct ${queue.reason})`, since })
    .from(queue)
    .innerJoin(spots, eq(spots.id, queue.spotId))
    .groupBy(spots.id)
    .orderBy(has("report"), has("shared_address"), since, spots.id)
    .limit(100);
}

export const confirmListing = defineAction({
  name: "confirm_listing",
  role: "support",
  input: listingInput,
  lock: lockListing,
  async plan(context, input) {
    const { id, name } = await findListing(context, input);
    const closing = await planClosing(context, id, "looks_right");
    if (!closing.isQueued) throw new AppError("invalid_input", "nothing_to_check");
    return {
      ...closing,
      subjects: [id],
      effects: [{ kind: "listing_confirmed", values: { name } }, ...closing.effects],
    };
  },
});

/** A decision about a listing answers all that waits for it. What comes in after the preview changes the effect. */
export async function planClosing(store: Store, spotId: string, outcome: "looks_right" | "suspended") {
  const { db } = store;
  const kinds = await readCheckKinds(db, spotId);
  const reports = await db
    .select({ email: listingReports.email })
    .from(listingReports)
    .where(isOpenReportOf(spotId));
  const effects: Effect[] = kinds.map((check) => ({ kind: "check_closed", values: { check } }));
  if (reports.length > 0)
    effects.push({ kind: "reporters_told", values: { count: reports.length, outcome } });
  return {
    effects,
    isQueued: effects.length > 0,
    reporters: reports.map(({ email }) => email),
    async apply() {
      await db.delete(listingChecks).where(eq(listingChecks.spotId, spotId));
      await closeReports(store, eq(listingReports.spotId, spotId), outcome);
    },
  };
}

async function readCheckKinds(db: Database, spotId: string) {
  const { kind } = listingChecks;
  const checks = await db
    .select({ kind })
    .from(listingChecks)
    .where(eq(listingChecks.spotId, spotId))
    .orderBy(kind);
  return checks.map((check) => check.kind);
}

/** What waits for this listing, its latest reports with the open ones first, and up to 20 more listings at its address. */
export async function readChecks(db: Database, spot: { id: string; ownerId: string }) {
  const { id, reason, message, email, openedAt, outcome } = listingReports;
  const reports = await db
    .select({ id, reason, message, email, openedAt, outcome })
    .from(listingReports)
    .where(eq(listingReports.spotId, spot.id))
    .orderBy(desc(isOpenReport), desc(openedAt))
    .limit(100);
  const { spotId, addressKey } = addressClaims;
  const itsKeys = db.select({ addressKey }).from(addressClaims).where(eq(spotId, spot.id));
  const claimants = db.select({ spotId }).from(addressClaims).where(inArray(addressKey, itsKeys));
  const isSameOwner = sql<boolean>`${eq(spots.ownerId, spot.ownerId)}`;
  const sameAddress = await db
    .select({
      ...listingLine,
      houseNumber: spotSecrets.houseNumber,
      createdAt: spots.createdAt,
      isSameOwner,
      owner: { name: users.name, email: users.email, phone: users.phone },
    })
    .from(spots)
    .innerJoin(spotSecrets, eq(spotSecrets.spotId, spots.id))
    .innerJoin(users, eq(users.id, spots.ownerId))
    .where(and(inArray(spots.id, claimants), ne(spots.id, spot.id)))
    .orderBy(isSameOwner, spots.createdAt, spots.id)
    .limit(20);
  const isReported = reports.some((report) => !report.outcome);
  const reasons: QueueReason[] = [
    ...(isReported ? (["report"] as const) : []),
    ...(await readCheckKinds(db, spot.id)),
  ];
  return { reasons, reports, sameAddress };
}

/** Runs each hour, and sends one mail with counts if anything is new. So no number of reports can flood staff. */
export async function mailQueueNews(context: Store & MailContext): Promise<void> {
  const { db, settings } = context;
  const to = settings.OPERATOR_EMAIL;
  const now = context.clock.now();
  const queue = waiting(db);
  const news = await db
    .select({ reason: queue.reason, count: count() })
    .from(queue)
    .where(not(queue.isAnnounced))
    .groupBy(sql`${queue.reason}`)
    .orderBy(sql`${queue.reason}`);
  if (!to || news.length === 0) return;

  const language = (await userContact(db, eq(users.email, to)))?.language ?? fallbackLanguage;
  const t = translator(language);
  const total = await countListingsToCheck(context, { actor: { kind: "operator" } });
  const subject = t("listingChecks.mail.subject", { count: total });
  await sendMail(context, {
    id: `listing-checks:${now.toISOString().slice(0, 13)}`,
    to,
    language,
    subject,
    heading: subject,
    paragraphs: [t("listingChecks.mail.body")],
    facts: news.map((each) => ({
      label: t(`listingChecks.reasons.${each.reason}`),
      value: String(each.count),
    })),
    button: {
      label: t("bookingMail.openConsole"),
      url: settings.PUBLIC_URL + pagePath(language, "/staff/listings"),
    },
  });
  for (const table of [listingChecks, listingReports])
    await db
      .update(table)
      .set({ isAnnounced: true })
      .where(and(not(table.isAnnounced), sql`${table.openedAt} <= ${now}`));
}
