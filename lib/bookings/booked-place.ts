import { randomUUID } from "node:crypto";
import { and, eq, gt, inArray, or } from "drizzle-orm";
import { hourMs } from "@/lib/core/brussels-time";
import { distanceM } from "@/lib/core/geo";
import { terms } from "@/lib/core/terms";
import { addressChanges } from "@/lib/listings/address-changes";
import { keptAccess, spotSecrets, spots } from "@/lib/listings/tables";
import { isGuessedPin } from "@/lib/places/is-guessed-pin";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import type { Correction } from "./mail/queue-mail";
import { corrections, queueMail } from "./mail/queue-mail";
import { recordEvent } from "./record-event";
import type { BookedPlace, BookingRow } from "./tables";
import { bookings } from "./tables";
import { hasAccess } from "./terms";

/** A pin that moves less than this still marks the same spot. */
const correctionM = 150;

interface Access {
  place: BookedPlace;
  accessCode: string | null;
}

export async function readAccess(db: Database, spotId: string): Promise<Access | undefined> {
  const [row] = await db
    .select()
    .from(spots)
    .innerJoin(spotSecrets, eq(spotSecrets.spotId, spots.id))
    .where(eq(spots.id, spotId));
  if (!row) return undefined;
  const { name, type, street, postcode, city } = row.spots;
  const { houseNumber, latitude, longitude, directions, accessCode } = row.spot_secrets;
  return {
    place: { name, type, street, houseNumber, postcode, city, latitude, longitude, directions },
    accessCode,
  };
}

/** One part of the address may have been a slip. Two, or one with a pin that went along, are another place. */
async function isSamePlace(db: Database, booked: BookedPlace, listed: BookedPlace): Promise<boolean> {
  const changes = addressChanges(booked, listed);
  if (changes.length !== 1) return changes.length === 0;
  if (distanceM(booked, listed) <= correctionM) return true;
  // The form saves no address under a guessed pin, so a corrected number always brings a far one.
  return changes[0] === "houseNumber" && isGuessedPin(db, booked);
}

/** The booked place with the owner's corrections, or as it last was if the listing describes another. */
export async function readBookedAccess(
  db: Database,
  { id, spotId, place: booked }: BookingRow,
): Promise<Access & { hasMoved: boolean }> {
  const listed = await readAccess(db, spotId);
  if (listed && (await isSamePlace(db, booked, listed.place))) {
    // Under the same postcode, another town is either another name for it or half a move.
    const { city } = listed.place.postcode === booked.postcode ? booked : listed.place;
    const place = { ...listed.place, name: booked.name, type: booked.type, city };
    return { place, accessCode: listed.accessCode, hasMoved: false };
  }
  const [kept] = await db.select().from(keptAccess).where(eq(keptAccess.bookingId, id));
  if (!kept) return { place: booked, accessCode: null, hasMoved: Boolean(listed) };
  const { bookingId: _booking, spotId: _spot, accessCode, ...place } = kept;
  return { place: { ...booked, ...place }, accessCode, hasMoved: true };
}

/** Where a pin is only the middle of a town or a street, the address is the better guide. */
export type PassPlace = BookedPlace & { isPinGuessed: boolean };

/** What the pass gives. Once the booking is over, that is the copy made at checkout, and no code. */
export async function currentAccess(
  db: Database,
  booking: BookingRow,
  now: Date,
): Promise<Access & { place: PassPlace; hasMoved: boolean }> {
  const booked = await readBookedAccess(db, booking);
  const { place, accessCode } = hasAccess(booking, now) ? booked : { place: booking.place, accessCode: null };
  const isPinGuessed = await isGuessedPin(db, place);
  return { place: { ...place, isPinGuessed }, accessCode, hasMoved: booked.hasMoved };
}

export function fullAddress({
  street,
  houseNumber,
  postcode,
  city,
}: Pick<BookedPlace, "street" | "houseNumber" | "postcode" | "city">): string {
  return `${[street, houseNumber].filter(Boolean).join(" ")}, ${postcode} ${city}`;
}

/** Opens the phone's own navigation app, or a map in the browser. */
export function navigationUrl(place: PassPlace): string {
  const destination = place.isPinGuessed
    ? encodeURIComponent(`${fullAddress(place)}, Belgium`)
    : `${place.latitude},${place.longitude}`;
  return `https://www.google.com/maps/dir/?api=1&destination=${destination}`;
}

const shownOnPass: Record<Correction, (access: Access) => string | null> = {
  address: ({ place }) => fullAddress(place),
  pin: ({ place }) => `${place.latitude},${place.longitude}`,
  directions: ({ place }) => place.directions,
  code: ({ accessCode }) => accessCode,
};

/**
 * Runs a change to these spots' addresses, pins, directions or codes. Each of their bookings either keeps
 * what its pass says, or its driver is told what differs: a copy saved for offline use does not follow.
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
        or(gt(bookings.endsAt, inGrace), gt(bookings.overstayUntil, clock.now())),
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
