import { boolean, date, integer, pgTable, text, uuid } from "drizzle-orm/pg-core";
import type { Day } from "@/lib/core/brussels-time";
import { instant } from "@/lib/platform/columns";
import type { Verdict } from "./verdicts";

/** The driver said `left`, the owner `gone`, or nobody answered. After the other three, nothing is owed. */
export type Ending = "left" | "gone" | "lapsed" | "withdrawn" | "extended" | "cancelled";

/** An owner's report that a car stayed after one visit. It changes only under the booking's lock. */
export const overstays = pgTable("overstays", {
  id: uuid().primaryKey().defaultRandom(),
  bookingId: uuid().notNull(),
  spotId: text().notNull(),
  /** The end of the visit. */
  endedAt: instant().notNull(),
  reportedAt: instant().notNull(),
  /** When the owner last said that the car was there. */
  seenAt: instant().notNull(),
  openUntil: instant().notNull(),
  /** How often it was opened. */
  reports: integer().notNull().default(1),
  /** Rises with each piece of news, so that a mail which was overtaken is not sent. */
  step: integer().notNull().default(0),
  closedAt: instant(),
  ending: text().$type<Ending>(),
  /** When the car left according to the driver, and according to the owner. */
  leftAt: instant(),
  goneAt: instant(),
  /** Of all the extra time, paid or not. */
  price: integer().notNull().default(0),
  /** The order that awaits payment. */
  orderId: uuid(),
  billedAt: instant(),
  /** When the sweep looks at it next. */
  checkAt: instant(),
  disputedAt: instant(),
  verdict: text().$type<Verdict>(),
});

/** A warning to a driver whose space such a car takes. It is made and cleared under the spot's lock. */
export const displacements = pgTable("displacements", {
  bookingId: uuid().notNull(),
  /** The first day of a single stay, or the one day of a pattern or a month. */
  day: date().$type<Day>().notNull(),
  spotId: text().notNull(),
  /** The end of that stay or day. */
  endsAt: instant().notNull(),
  warnedAt: instant().notNull(),
  clearedAt: instant(),
  /** The report has ended, and nobody saw the car leave. */
  isUnconfirmed: boolean().notNull().default(false),
  givenUpAt: instant(),
});

export type OverstayRow = typeof overstays.$inferSelect;
export type DisplacementRow = typeof displacements.$inferSelect;
