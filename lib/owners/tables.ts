import { customType, integer, json, jsonb, pgTable, text } from "drizzle-orm/pg-core";
import type { Language } from "@/lib/core/language";
import type { Listing } from "@/lib/listings/listing";
import { instant } from "@/lib/platform/columns";
import type { UnfinishedSteps } from "./listing/steps";
import type { ImportReport } from "./spreadsheet/import-report";

export const calendarFeeds = pgTable("calendar_feeds", {
  ownerId: text().primaryKey(),
  secret: text().notNull(),
  language: text().$type<Language>().notNull(),
});

export const listingDrafts = pgTable("listing_drafts", {
  id: text().primaryKey(),
  ownerId: text().notNull(),
  /** The checked values of the steps that are done. */
  answers: jsonb().$type<Partial<Listing>>().notNull(),
  unfinished: jsonb().$type<UnfinishedSteps>().notNull().default({}),
  photoKeys: text().array().notNull().default([]),
  /** Her listing on a partner's site, from which this one was imported. */
  sourceUrl: text(),
  createdAt: instant().notNull(),
});

export const removedPhotos = pgTable("removed_photos", {
  ownerId: text().notNull(),
  /** The listing's, which a draft keeps when it is published. */
  reference: text().notNull(),
  key: text().notNull(),
  position: integer().notNull(),
  removedAt: instant().notNull(),
});

const bytes = customType<{ data: Buffer }>({ dataType: () => "bytea" });

/** The spreadsheet that an owner sent last. */
export const listingUploads = pgTable("listing_uploads", {
  ownerId: text().primaryKey(),
  id: text().notNull(),
  fileName: text().notNull(),
  /** Gzipped, and only while it waits for her to confirm. */
  file: bytes(),
  report: json().$type<ImportReport>().notNull(),
  createdAt: instant().notNull(),
});
