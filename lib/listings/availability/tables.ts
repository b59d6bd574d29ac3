import { pgTable, text, uuid } from "drizzle-orm/pg-core";
import { period } from "@/lib/platform/columns";

/** A period in which a booking takes one of a spot's spaces, or a closure takes them all. */
export const occupancies = pgTable("occupancies", {
  id: uuid().primaryKey().defaultRandom(),
  spotId: text().notNull(),
  kind: text().$type<"booking" | "closure">().notNull(),
  /** Absent for a closure, and for the sample data's cars. */
  bookingId: uuid(),
  /** What keeps a closure up to date. Absent for one made by hand. */
  source: text().$type<"calendar" | "holidays">(),
  calendarId: text(),
  /** Set instead for a car that has not left, which takes a space even where none is free. */
  overstayId: uuid(),
  during: period().notNull(),
});
