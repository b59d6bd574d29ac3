import { doublePrecision, pgTable } from "drizzle-orm/pg-core";

/** Points that were given to an owner for want of her house. */
export const guessedPins = pgTable("guessed_pins", {
  latitude: doublePrecision().notNull(),
  longitude: doublePrecision().notNull(),
});
