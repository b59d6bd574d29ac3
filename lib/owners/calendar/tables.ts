import { pgTable, text } from "drizzle-orm/pg-core";
import type { Language } from "@/lib/core/language";

export const calendarFeeds = pgTable("calendar_feeds", {
  ownerId: text().primaryKey(),
  secret: text().notNull(),
  language: text().$type<Language>().notNull(),
});
