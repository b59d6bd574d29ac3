import { integer, pgTable, text, uuid } from "drizzle-orm/pg-core";
import type { Language } from "@/lib/core/language";
import { instant } from "@/lib/platform/columns";

export const reviews = pgTable("reviews", {
  bookingId: uuid().primaryKey(),
  spotId: text().notNull(),
  rating: integer().notNull(),
  comment: text(),
  language: text().$type<Language>().notNull(),
  createdAt: instant().notNull(),
  /** Set by staff. A hidden review is neither shown nor counted. */
  hiddenAt: instant(),
});
