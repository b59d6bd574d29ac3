import { bigint, customType, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { instant } from "@/lib/platform/columns";
import type { Party } from "../tables";
import type { Phrase } from "./phrases";

export const bookingMessages = pgTable("booking_messages", {
  id: uuid().primaryKey().defaultRandom(),
  /** Gives the order. */
  number: bigint({ mode: "number" }).notNull().generatedAlwaysAsIdentity(),
  bookingId: uuid().notNull(),
  author: text().$type<Party>().notNull(),
  phrase: text().$type<Phrase>(),
  text: text(),
  /** The same when a message is sent again, as after a lost answer. */
  key: text(),
  unreadBy: text().array().$type<Party[]>().notNull(),
  sentAt: instant().notNull(),
});

const bytes = customType<{ data: Uint8Array }>({ dataType: () => "bytea" });

/** In the database, because whatever is in the photo store is public. */
export const messagePhotos = pgTable("message_photos", {
  messageId: uuid().primaryKey(),
  webp: bytes().notNull(),
});

/** The bookings whose driver was promised that the owner gets her number only if she cannot park. */
export const unsharedPhones = pgTable("unshared_phones", { bookingId: uuid().primaryKey() });
