import { boolean, pgTable, text } from "drizzle-orm/pg-core";
import type { Language } from "@/lib/core/language";
import { instant } from "@/lib/platform/columns";

export const users = pgTable("users", {
  id: text().primaryKey(),
  email: text().notNull(),
  emailVerified: boolean().notNull().default(false),
  name: text().notNull().default(""),
  image: text(),
  language: text().$type<Language>(),
  createdAt: instant().notNull().defaultNow(),
  updatedAt: instant().notNull().defaultNow(),
});
