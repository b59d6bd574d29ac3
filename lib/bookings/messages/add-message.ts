import { withoutPasses } from "@/lib/core/withhold";
import { type PhotoSource, resizePhoto } from "@/lib/listings/photos/resize-photo";
import type { Store } from "@/lib/platform/context";
import { queueMail } from "../mail/queue-mail";
import type { BookingRow, Party } from "../tables";
import type { Phrase } from "./phrases";
import { bookingMessages, messagePhotos } from "./tables";

interface NewMessage {
  author: Party;
  text?: string;
  phrase?: Phrase;
  /** From `prepareMessagePhoto`. */
  photo?: Uint8Array;
  /** An author's second message with the same key is left out. */
  key?: string;
  /** Another mail already says it. */
  isSilent?: boolean;
}

const parties: Party[] = ["guest", "owner", "staff"];

/** Adds to a booking's thread, and mails the other side. The caller holds the booking's lock, and checks who writes. */
export async function addMessage(
  store: Store,
  { id: bookingId }: BookingRow,
  { author, text, phrase, photo, key, isSilent }: NewMessage,
): Promise<void> {
  const [added] = await store.db
    .insert(bookingMessages)
    .values({
      bookingId,
      author,
      phrase,
      key,
      // A pasted pass would let its reader act as the driver.
      text: text && withoutPasses(text),
      unreadBy: parties.filter((party) => party !== author),
      sentAt: store.clock.now(),
    })
    .onConflictDoNothing()
    .returning({ id: bookingMessages.id });
  if (!added) return;
  if (photo) await store.db.insert(messagePhotos).values({ messageId: added.id, webp: photo });
  if (isSilent) return;
  if (author !== "guest") await queueMail(store, { bookingId, kind: "message", about: added.id });
  if (author !== "owner") await queueMail(store, { bookingId, kind: "owner_message", about: added.id });
}

/** Upright, and without metadata. It takes seconds, so call it outside a transaction. */
export async function prepareMessagePhoto(source: PhotoSource): Promise<Uint8Array | undefined> {
  return (await resizePhoto(source, [1280]))[0]?.webp;
}
