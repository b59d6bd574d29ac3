import { bigserial, doublePrecision, pgTable, point, text } from "drizzle-orm/pg-core";

/** Written by a trigger on `spots`. */
export const spotTexts = pgTable("spot_texts", {
  spotId: text().primaryKey(),
  latitude: doublePrecision().notNull(),
  longitude: doublePrecision().notNull(),
  position: point({ mode: "xy" }).notNull(),
  words: text().array().notNull(),
});

export const spotTextChanges = pgTable("spot_text_changes", {
  id: bigserial({ mode: "number" }).primaryKey(),
  /** Null asks for a whole new index. */
  spotId: text(),
});
