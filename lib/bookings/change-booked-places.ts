import { randomUUID } from "node:crypto";
import { and, eq, gt, inArray } from "drizzle-orm";
import { hourMs } from "@/lib/core/brussels-time";
import { terms } from "@/lib/core/terms";
import { keptAccess } from "@/lib/listings/tables";
import type { Store } from "@/lib/platform/context";
import { type Access, fullAddress, readBookedAccess } from "./booked-place";
import { type Correction, corrections, queueMail } from "./mail/queue-mail";
import { recordEvent } from "./record-event";
import { type BookingRow, bookings } from "./tables";

const shownOnPass: Record<Correction, (access: Access) => string | null> = {
  address: ({ place }) => fullAddress(place),
  pin: ({ place }) => `${place.latitude},${place.longitude}`,
  directions: ({ place }) => place.directions,
  code: ({ accessCode }) => accessCode,
};

/**
 * Runs a change to these spots' addresses, pins, directions or codes. Each of their bookings either keeps
 * what its pass says, or its guest is told what differs: a copy saved for offline use does not follow.
 * A hold may be paid before the change commits; if it is not, its mail is dropped.
 */
export async function changeBookedPlaces(
  store: Store,
  spotIds: string[],
  change: () => Promise<void>,
): Promise<void> {
  const { db, clock } = store;
  const inGrace = new Date(clock.now().getTime() - terms.graceHoursAfterEnd * hourMs);
  const standing = await db
    .select()
    .from(bookings)
    .where(
      and(
        inArray(bookings.spotId, spotIds),
        inArray(bookings.status, ["held", "confirmed"]),
        gt(bookings.endsAt, inGrace),
      ),
    );
  const passes = [];
  for (const booking of standing) passes.push({ booking, before: await readBookedAccess(db, booking) });
  await change();
  for (const { booking, before } of passes) {
    const after = await readBookedAccess(db, booking);
    if (after.hasMoved) await keepPlace(store, booking, before);
    else {
      if (before.hasMoved) await db.delete(keptAccess).where(eq(keptAccess.bookingId, booking.id));
      await announceCorrections(store, booking, before, after);
    }
  }
}

async function keepPlace({ db }: Store, { id, spotId }: BookingRow, { place, accessCode }: Access) {
  await db
    .insert(keptAccess)
    .values({ ...place, accessCode, bookingId: id, spotId })
    .onConflictDoNothing();
}

async function announceCorrections(store: Store, { id }: BookingRow, before: Access, after: Access) {
  const corrected = corrections.filter((part) => shownOnPass[part](before) !== shownOnPass[part](after));
  if (corrected.length === 0) return;
  await recordEvent(store, id, "place_corrected");
  const kind = corrected.some((part) => part !== "code") ? "place_change" : "code_change";
  await queueMail(store, { bookingId: id, kind, about: randomUUID(), corrected });
}
