import { pgTable, text, uuid } from "drizzle-orm/pg-core";
import { period } from "@/lib/platform/columns";

export const occupancies = pgTable("occupancies", {
  id: uuid().primaryKey().defaultRandom(),
  spotId: text().notNull(),
  kind: text().$type<"booking" | "closure">().notNull(),
  during: period().notNull(),
});
