import { randomUUID } from "node:crypto";
import { and, gt, inArray } from "drizzle-orm";
import type { Store } from "../context";
import { bookings } from "../tables";
import { queueMail } from "./queue-mail";

/**
 * Tells the guests of these spots to reopen their pass, since a copy saved for offline use keeps the
 * old code. A hold may be paid before the change commits; if it is not, its mail is dropped.
 */
export async function announceNewCodes(store: Store, spotIds: string[]): Promise<void> {
  if (spotIds.length === 0) return;
  const affected = await store.db
    .select({ bookingId: bookings.id })
    .from(bookings)
    .where(
      and(
        inArray(bookings.spotId, spotIds),
        inArray(bookings.status, ["held", "confirmed"]),
        gt(bookings.endsAt, store.clock.now()),
      ),
    );
  const about = randomUUID();
  for (const { bookingId } of affected) await queueMail(store, { bookingId, kind: "code_change", about });
}
