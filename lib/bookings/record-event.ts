import type { Store } from "@/lib/platform/context";
import type { Details } from "@/lib/platform/tables";
import type { BookingEventKind } from "./tables";
import { bookingEvents } from "./tables";

/** Adds to the booking's timeline. With a key, it says whether this was the first time. */
export async function recordEvent(
  { db, clock }: Store,
  bookingId: string,
  kind: BookingEventKind,
  details: Details = {},
  key?: string,
): Promise<boolean> {
  const added = await db
    .insert(bookingEvents)
    .values({ bookingId, kind, key, details, at: clock.now() })
    .onConflictDoNothing()
    .returning({ id: bookingEvents.id });
  return added.length > 0;
}
