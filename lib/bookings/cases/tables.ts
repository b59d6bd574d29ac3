import { pgTable, text, uuid } from "drizzle-orm/pg-core";
import { instant } from "@/lib/platform/columns";
import type { CaseFinding, CaseProblem } from "./problems-and-findings";

export const supportCases = pgTable("support_cases", {
  id: uuid().primaryKey().defaultRandom(),
  bookingId: uuid().notNull(),
  problem: text().$type<CaseProblem>().notNull(),
  message: text(),
  openedAt: instant().notNull(),
  closedAt: instant(),
  finding: text().$type<CaseFinding>(),
  /** For the driver. */
  answer: text(),
  /** For colleagues. */
  resolution: text(),
});
