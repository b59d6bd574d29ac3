import { integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { instant } from "@/lib/platform/columns";
import type { DocType, MessageType } from "./xml";

/** A file that finance has downloaded, and may have filed. */
export const dac7Messages = pgTable("dac7_messages", {
  id: text().primaryKey(),
  year: integer().notNull(),
  /** 1 for the report, and one more for each message that follows it. */
  sequence: integer().notNull(),
  type: text().$type<MessageType>().notNull(),
  writtenAt: instant().notNull(),
  /** Set once all its parts are stored. */
  sha256: text(),
  filedAt: instant(),
});

export type MessageRow = typeof dac7Messages.$inferSelect;

/** In order, a message's parts are its file byte for byte: the head, one for each owner, and the end. */
export const dac7Parts = pgTable(
  "dac7_parts",
  {
    messageId: text().notNull(),
    position: integer().notNull(),
    ownerId: text(),
    docType: text().$type<DocType>(),
    xml: text().notNull(),
  },
  ({ messageId, position }) => [primaryKey({ columns: [messageId, position] })],
);

/** The last statement that each owner was mailed. */
export const dac7Statements = pgTable(
  "dac7_statements",
  {
    year: integer().notNull(),
    ownerId: text().notNull(),
    version: integer().notNull(),
    digest: text().notNull(),
  },
  ({ year, ownerId }) => [primaryKey({ columns: [year, ownerId] })],
);

/** What January's sweep has done for a year. */
export const dac7Steps = pgTable(
  "dac7_steps",
  { year: integer().notNull(), step: text().notNull() },
  ({ year, step }) => [primaryKey({ columns: [year, step] })],
);

/** What the report needs of a deleted owner's spots, and her bookings no longer say. */
export const dac7Places = pgTable(
  "dac7_places",
  {
    ownerId: text().notNull(),
    spotId: text().notNull(),
    street: text().notNull(),
    postcode: text().notNull(),
    houseNumber: text(),
    landRegisterNumber: text(),
    /** In which she left, so the last that can name her. */
    year: integer().notNull(),
  },
  ({ ownerId, spotId, street, postcode }) => [primaryKey({ columns: [ownerId, spotId, street, postcode] })],
);
