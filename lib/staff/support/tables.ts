import { pgTable, text } from "drizzle-orm/pg-core";
import type { SpotStatus } from "@/lib/core/spot";
import { instant } from "@/lib/platform/columns";

export const suspensions = pgTable("suspensions", {
  spotId: text().primaryKey(),
  /** What reinstating goes back to, so that it never publishes what the owner had paused. */
  earlierStatus: text().$type<SpotStatus>().notNull(),
  reason: text().notNull(),
  suspendedAt: instant().notNull(),
});
