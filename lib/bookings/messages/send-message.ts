import { hash } from "node:crypto";
import { and, count, eq, gt } from "drizzle-orm";
import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { dayMs } from "@/lib/core/brussels-time";
import { optional, parseInput, text } from "@/lib/core/input";
import { messageLimits } from "@/lib/core/message-limits";
import type { PhotoSource } from "@/lib/listings/photos/resize-photo";
import type { Platform, Store } from "@/lib/platform/context";
import { limitRate, type RateRule } from "@/lib/platform/rate-limit";
import { withBooking } from "../find-booking";
import type { BookingRow } from "../tables";
import { addMessage, prepareMessagePhoto } from "./add-message";
import { phrasesOf } from "./phrases";
import { bookingMessages, messagePhotos } from "./tables";
import { findThread, isThreadOpen, type Side, type ThreadAccess } from "./thread-access";

const perSide: RateRule = {
  name: "messages",
  limit: messageLimits.perHour,
  windowSeconds: 3600,
  shared: true,
};

/** A form sends a line break as two characters, and counts it as one. */
export const messageText = z
  .string()
  .overwrite((typed) => typed.replace(/\r\n?/g, "\n"))
  .pipe(text(messageLimits.characters));

const inputOf = (side: Side) =>
  z.object({
    text: optional(messageText),
    phrase: optional(z.enum(phrasesOf[side])),
    key: optional(text(64)),
  });

interface MessageInput {
  text?: unknown;
  phrase?: unknown;
  /** With the same key, the same message is sent once. */
  key?: unknown;
  /** It is not read for a message that would be refused anyway. */
  photo?: PhotoSource;
}

/** The driver writes to the owner, or the owner to the driver. */
export async function sendMessage(
  context: Store & Pick<Platform, "settings">,
  input: ThreadAccess & MessageInput,
): Promise<void> {
  const { booking, side } = await findThread(context.db, input);
  const { key, ...words } = parseInput(inputOf(side), input);
  const hasPhoto = Boolean(input.photo);
  if (!words.text && !words.phrase && !hasPhoto)
    throw new AppError("invalid_input", "message_empty", { field: "text" });
  await requireRoom(context, booking, { side, hasPhoto });
  await limitRate(context, perSide, `${booking.id}:${side}`);
  const photo = input.photo && (await prepareMessagePhoto(input.photo));
  // What she changes after a lost answer is a new message.
  const content = JSON.stringify([key, words.phrase, words.text, photo && hash("sha256", photo)]);
  await withBooking(context, booking.id, async (store, locked) => {
    await requireRoom(store, locked, { side, hasPhoto });
    await addMessage(store, locked, { ...words, photo, author: side, key: key && hash("sha256", content) });
  });
}

export async function requireRoom(
  store: Store,
  booking: BookingRow,
  { side, hasPhoto = false }: { side: Side; hasPhoto?: boolean },
): Promise<void> {
  if (!(await isThreadOpen(store, booking))) throw new AppError("invalid_input", "thread_closed");
  const { id, bookingId, author, sentAt } = bookingMessages;
  const since = new Date(store.clock.now().getTime() - 30 * dayMs);
  const [sent = { messages: 0, photos: 0 }] = await store.db
    .select({ messages: count(), photos: count(messagePhotos.messageId) })
    .from(bookingMessages)
    .leftJoin(messagePhotos, eq(messagePhotos.messageId, id))
    .where(and(eq(bookingId, booking.id), eq(author, side), gt(sentAt, since)));
  const { perMonth, photosPerMonth } = messageLimits;
  if (sent.messages >= perMonth)
    throw new AppError("too_large", "message_count", { params: { max: perMonth } });
  if (hasPhoto && sent.photos >= photosPerMonth)
    throw new AppError("too_large", "message_photos", { params: { max: photosPerMonth } });
}
