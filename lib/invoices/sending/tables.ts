import { pgTable, text, uuid } from "drizzle-orm/pg-core";
import { instant } from "@/lib/platform/columns";
import type { PeppolProblem } from "@/lib/platform/tables";

/** How a document reaches its buyer. It has two ways, each with its own progress. */
export const deliveries = pgTable("deliveries", {
  documentId: uuid().primaryKey(),
  /** Documents with the same travel together: a booking's id, or a commission document's own. */
  bundle: uuid().notNull(),
  queuedAt: instant().notNull(),
  /** Null for a buyer who is no Belgian business. `off` means that there was no access point. */
  peppol: text().$type<"waiting" | "sent" | "failed" | "off">(),
  peppolAt: instant(),
  /** The access point's name for it. */
  sentAs: text(),
  /** Set while it is unknown what became of a try. */
  sendingSince: instant(),
  problem: text().$type<PeppolProblem>(),
  said: text(),
  /** Deliveries that fail for one cause share one alert. */
  alertKey: text(),
  /** When this failure made us ask its seller to verify her business. */
  invitedAt: instant(),
  /** A mail is held until it can say whether the document went by Peppol. */
  mail: text().$type<"held" | "queued" | "sent" | "no_address">().notNull(),
  mailedAt: instant(),
});

export type Delivery = typeof deliveries.$inferSelect;
