import { and, eq, inArray, type SQL } from "drizzle-orm";
import type { Database } from "@/lib/platform/database";
import { bookings } from "../tables";
import { bookingMessages, messagePhotos } from "./tables";
import type { Side } from "./thread-access";

/** What one side wrote on these bookings. Photos are `data:` URLs, since no public address may lead to them. */
export async function exportMessages(db: Database, which: SQL, side: Side) {
  const { id, number, bookingId, author, phrase, text, sentAt } = bookingMessages;
  const rows = await db
    .select({ booking: bookings.reference, at: sentAt, phrase, text, webp: messagePhotos.webp })
    .from(bookingMessages)
    .innerJoin(bookings, eq(bookings.id, bookingId))
    .leftJoin(messagePhotos, eq(messagePhotos.messageId, id))
    .where(and(which, eq(author, side)))
    .orderBy(number);
  return rows.map(({ webp, ...message }) => ({
    ...message,
    photo: webp && `data:image/webp;base64,${Buffer.from(webp).toString("base64")}`,
  }));
}

/** Whole threads with their photos: what one side wrote is about the other too. */
export async function eraseThreads(db: Database, which: SQL): Promise<void> {
  const ids = db.select({ id: bookings.id }).from(bookings).where(which);
  await db.delete(bookingMessages).where(inArray(bookingMessages.bookingId, ids));
}
