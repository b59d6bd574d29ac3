import { eq } from "drizzle-orm";
import { distanceM } from "@/lib/core/geo";
import { spotSecrets, spots } from "@/lib/listings/tables";
import type { Database } from "@/lib/platform/database";
import type { BookedPlace, BookingRow } from "./tables";

import { hasAccess } from "./terms";

/** A pin that moves less than this was corrected, even if the name of the street changed with it. */
const correctionM = 150;

export interface Access {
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

/**
 * The owner's corrections reach a guest who has yet to leave. Once the booking is over, or the listing
 * is gone or describes another street, the copy made at checkout is all that the guest sees.
 */
export async function currentAccess(db: Database, booking: BookingRow, now: Date): Promise<Access> {
  const live = hasAccess(booking, now) ? await readAccess(db, booking.spotId) : undefined;
  if (!live) return { place: booking.place, accessCode: null };
  const corrected = distanceM(live.place, booking.place) <= correctionM;
  const sameStreet =
    live.place.street === booking.place.street && live.place.postcode === booking.place.postcode;
  return corrected || sameStreet ? live : { place: booking.place, accessCode: null };
}

export function fullAddress({ street, houseNumber, postcode, city }: BookedPlace): string {
  return `${[street, houseNumber].filter(Boolean).join(" ")}, ${postcode} ${city}`;
}

/** Opens the phone's own navigation app, or a map in the browser. */
export function navigationUrl({ latitude, longitude }: BookedPlace): string {
  return `https://www.google.com/maps/dir/?api=1&destination=${latitude},${longitude}`;
}
