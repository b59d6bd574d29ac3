import { and, eq, inArray, type SQL } from "drizzle-orm";
import type { Database } from "@/lib/platform/database";
import { inBatches } from "@/lib/platform/in-batches";
import { bookings } from "../tables";
import { bookingMessages, messagePhotos } from "./tables";
import type { Side } from "./thread-access";

/** What one side wrote on these bookings. Photos are `data:` URLs, since no public address may lead to them. */
export async function* exportMessages(db: Database, which: SQL, side: Side) {
  const { id, number, bookingId, author, phrase, text, sentAt } = bookingMessages;
  const ids = db
    .select({ key: id })
    .from(bookingMessages)
    .innerJoin(bookings, eq(bookings.id, bookingId))
    .where(and(which, eq(author, side)))
    .orderBy(number);
  const read = (some: string[]) =>
    db
      .select({ booking: bookings.reference, at: sentAt, phrase, text, webp: messagePhotos.webp })
      .from(bookingMessages)
      .innerJoin(bookings, eq(bookings.id, bookingId))
      .leftJoin(messagePhotos, eq(messagePhotos.messageId, id))
      .where(inArray(id, some))
      .orderBy(number);
  for await (const { webp, ...message } of inBatches(db, ids, read, 20))
    yield { ...message, photo: webp && `data:image/webp;base64,${Buffer.from(webp).toString("base64")}` };
}

/** Whole threads with their photos: what one side wrote is about the other too. */
export async function eraseThreads(db: Database, which: SQL): Promise<void> {
  const ids = db.select({ id: bookings.id }).from(bookings).where(which);
  await db.delete(bookingMessages).where(inArray(bookingMessages.bookingId, ids));
}
