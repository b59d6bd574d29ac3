import { and, arrayContains, desc, eq, isNotNull, lte, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import type { Database } from "@/lib/platform/database";
import { type BookingRow, bookings, type Party } from "../tables";
import { bookingMessages, messagePhotos } from "./tables";

const { id, number, bookingId, author, phrase, text, unreadBy, sentAt } = bookingMessages;

export type Message = Awaited<ReturnType<typeof selectMessages>>[number];

const shownAtMost = 500;

/** The latest messages, oldest first. */
export async function selectMessages(db: Database, which: SQL) {
  const hasPhoto = sql<boolean>`${isNotNull(messagePhotos.messageId)}`;
  const rows = await db
    .select({ id, number, author, phrase, text, hasPhoto, unreadBy, sentAt })
    .from(bookingMessages)
    .leftJoin(messagePhotos, eq(messagePhotos.messageId, id))
    .where(which)
    .orderBy(desc(number))
    .limit(shownAtMost);
  return rows.reverse();
}

/** Gives a booking's messages as they stood, and notes that this reader has now seen them. */
export async function readMessages(db: Database, booking: BookingRow, reader: Party): Promise<Message[]> {
  const ofBooking = eq(bookingId, booking.id);
  const messages = await selectMessages(db, ofBooking);
  const lastUnread = messages.findLast((message) => message.unreadBy.includes(reader));
  if (lastUnread)
    await db
      .update(bookingMessages)
      .set({ unreadBy: sql`array_remove(${unreadBy}, ${reader})` })
      .where(and(ofBooking, lte(number, lastUnread.number), arrayContains(unreadBy, [reader])));
  return messages;
}

/** For a query on `bookings` with a join. */
export const unreadCount = (reader: Party) => sql<number>`(
  select count(*)::integer from ${bookingMessages}
  where ${bookingId} = ${bookings.id} and ${reader} = any(${unreadBy}))`;

export async function readMessagePhoto(
  db: Database,
  booking: BookingRow,
  messageId: unknown,
): Promise<Uint8Array> {
  const { data: uuid } = z.uuid().safeParse(messageId);
  const [photo] = uuid
    ? await db
        .select({ webp: messagePhotos.webp })
        .from(messagePhotos)
        .innerJoin(bookingMessages, eq(id, messagePhotos.messageId))
        .where(and(eq(id, uuid), eq(bookingId, booking.id)))
    : [];
  if (!photo) throw new AppError("not_found", "general");
  return photo.webp;
}
