import { date, integer, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import type { Day } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import { instant } from "@/lib/platform/columns";
import type { SavedMethod } from "@/lib/stripe/saved-methods";
import type { Party } from "../tables";

/** Who ended a monthly stay, or what did: `price` is a higher price that got no yes. */
export type EndCause = Party | "unpaid" | "price" | "no_space" | "dispute";

export interface PriceChange {
  price: Cents;
  /** The first day of the first month at that price. */
  from: Day;
  /** A lower price is agreed from the start. */
  isAgreed: boolean;
}

/** How a monthly stay renews, from its first payment on. The booking's lock guards it. */
export const plans = pgTable("plans", {
  bookingId: uuid().primaryKey(),
  /** Of the month that was billed last, before closed days. */
  price: integer().notNull(),
  /** Without one, she is mailed a link for each month. */
  method: jsonb().$type<SavedMethod>(),
  /** For the month that is due: when it is collected, until the money is asked for. */
  collectOn: date().$type<Day>(),
  /** For the month that is due: once collecting has failed, the last day on which she can pay it herself. */
  payBy: date().$type<Day>(),
  priceChange: jsonb().$type<PriceChange>(),
  /** Once the stay has a last day: no month that ends after this day is collected. */
  billsUntil: date().$type<Day>(),
  endedBy: text().$type<EndCause>(),
  endedAt: instant(),
  /** For days that she had and did not pay. */
  owed: integer().notNull().default(0),
  /** When the sweep looks at it next, if ever. */
  checkOn: date().$type<Day>(),
});

export type PlanRow = typeof plans.$inferSelect;
