import { and, desc, eq, gt, inArray } from "drizzle-orm";
import type { Store } from "@/lib/platform/context";
import { minutesAfter } from "../checkout/payment-attempt";
import { type BookingEventKind, bookingEvents } from "../tables";

export type RecentChange = "plate" | "extended" | "dropped";

const recentMinutes = 15;

/** A new hold or a cancellation overtakes the change before it. */
const changes = new Map<BookingEventKind, RecentChange | null>([
  ["plate_changed", "plate"],
  ["extended", "extended"],
  ["extension_dropped", "dropped"],
  ["held", null],
  ["cancelled", null],
]);

/** What the guest has just changed. An address can be reopened or typed, so only this may bring a notice. */
export async function readRecentChange(
  { db, clock }: Store,
  bookingId: string,
): Promise<RecentChange | null> {
  const [last] = await db
    .select({ kind: bookingEvents.kind })
    .from(bookingEvents)
    .where(
      and(
        eq(bookingEvents.bookingId, bookingId),
        inArray(bookingEvents.kind, [...changes.keys()]),
        gt(bookingEvents.at, minutesAfter(clock.now(), -recentMinutes)),
      ),
    )
    .orderBy(desc(bookingEvents.id))
    .limit(1);
  return (last && changes.get(last.kind)) ?? null;
}
