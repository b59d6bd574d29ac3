import { jsonb, pgTable, text } from "drizzle-orm/pg-core";
import type { Listing } from "@/lib/listings/listing";
import { instant } from "@/lib/platform/columns";

export const listingDrafts = pgTable("listing_drafts", {
  id: text().primaryKey(),
  ownerId: text().notNull(),
  /** The checked values of the steps that are done. */
  answers: jsonb().$type<Partial<Listing>>().notNull(),
  photoKeys: text().array().notNull().default([]),
  /** Her listing on a partner's site, from which this one was imported. */
  sourceUrl: text(),
  createdAt: instant().notNull(),
});
