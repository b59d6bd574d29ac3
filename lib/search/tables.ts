import { bigserial, customType, doublePrecision, pgTable, point, text } from "drizzle-orm/pg-core";
import { instant } from "@/lib/platform/columns";

const transactionId = customType<{ data: string }>({ dataType: () => "xid8" });

/** The last transaction that changed each spot, by which a process keeps its sketches true. Written by a trigger. */
export const spotChanges = pgTable("spot_changes", {
  spotId: text().primaryKey(),
  changedIn: transactionId().notNull(),
  changedAt: instant().notNull(),
});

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
