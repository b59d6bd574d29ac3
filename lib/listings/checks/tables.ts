import { bigint, boolean, pgTable, text, uuid } from "drizzle-orm/pg-core";
import type { Language } from "@/lib/core/language";
import { instant } from "@/lib/platform/columns";
import { reportReasons } from "./report-reasons";

export const checkKinds = ["shared_address", "first_listing"] as const;

/** Why staff should look at a listing. A row goes once they have, and the audit log says who did. */
export const listingChecks = pgTable("listing_checks", {
  spotId: text().notNull(),
  kind: text({ enum: checkKinds }).notNull(),
  openedAt: instant().notNull(),
  /** In a mail to staff. */
  isAnnounced: boolean().notNull().default(false),
});

export type ReportOutcome = "looks_right" | "suspended" | "removed";

export const listingReports = pgTable("listing_reports", {
  id: uuid().primaryKey().defaultRandom(),
  /** Null once its owner has deleted her account. */
  spotId: text(),
  /** The listing's, by which the mails name it. */
  postcode: text().notNull(),
  reason: text({ enum: reportReasons }).notNull(),
  message: text().notNull(),
  email: text().notNull(),
  language: text().$type<Language>().notNull(),
  openedAt: instant().notNull(),
  isAnnounced: boolean().notNull().default(false),
  closedAt: instant(),
  outcome: text().$type<ReportOutcome>(),
});

/** The addresses of the listings that have been published, as `addressKeysOf` writes them. */
export const addressClaims = pgTable("address_claims", {
  spotId: text().notNull(),
  addressKey: text().notNull(),
  ownerId: text().notNull(),
});

/** Listings whose claims are yet to be worked out. One may stand here twice, so that no change is lost in a race. */
export const addressesToCompare = pgTable("addresses_to_compare", {
  position: bigint({ mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
  spotId: text().notNull(),
});
