import { boolean, integer, pgTable, text } from "drizzle-orm/pg-core";
import { instant } from "./columns";

export const installation = pgTable("installation", {
  singleton: boolean().primaryKey().default(true),
  mode: text({ enum: ["demo", "production"] }).notNull(),
});

export const rateLimits = pgTable("rate_limits", {
  key: text().primaryKey(),
  points: integer().notNull(),
  resetsAt: instant().notNull(),
});
