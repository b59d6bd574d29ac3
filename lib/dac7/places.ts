import { and, desc, eq, inArray, isNotNull, sql } from "drizzle-orm";
import { type BookedPlace, bookings } from "@/lib/bookings/tables";
import { addressChanges } from "@/lib/listings/address-changes";
import { spotSecrets, spots } from "@/lib/listings/tables";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { yearAt } from "./calendar";
import { dac7Places } from "./tables";

interface LetPlace {
  spotId: string;
  place: Pick<BookedPlace, "street" | "houseNumber" | "postcode" | "city">;
}

/** Gives a way to find the house and land-register number of a place that one of these owners has let. */
export async function readPlaceNumbers(db: Database, ownerIds: string[]) {
  const { id, street, postcode, city } = spots;
  const { houseNumber, landRegisterNumber } = spotSecrets;
  const listed = await db
    .select({ id, street, postcode, city, houseNumber, landRegisterNumber })
    .from(spots)
    .innerJoin(spotSecrets, eq(spotSecrets.spotId, id))
    .where(inArray(spots.ownerId, ownerIds));
  const kept = await db.select().from(dac7Places).where(inArray(dac7Places.ownerId, ownerIds));
  const listings = new Map(listed.map((row) => [row.id, row]));
  const keptPlaces = new Map(kept.map((row) => [`${row.spotId} ${row.postcode} ${row.street}`, row]));

  return ({ spotId, place }: LetPlace): { houseNumber: string | null; landRegisterNumber: string | null } => {
    const listing = listings.get(spotId);
    // One part of an address may have been a slip. With more, the listing's number is that of another plot.
    const isSamePlot = listing && addressChanges(place, listing).length <= 1;
    const found = isSamePlot
      ? { ...place, landRegisterNumber: listing.landRegisterNumber }
      : keptPlaces.get(`${spotId} ${place.postcode} ${place.street}`);
    return {
      houseNumber: place.houseNumber ?? found?.houseNumber ?? null,
      landRegisterNumber: found?.landRegisterNumber ?? null,
    };
  };
}

/** Call it before an owner's spots and house numbers are erased, since she must still be reported. */
export async function keepPlaces({ db, clock }: Store, ownerId: string): Promise<void> {
  const numbersOf = await readPlaceNumbers(db, [ownerId]);
  const key = [bookings.spotId, sql`${bookings.place}->>'street'`, sql`${bookings.place}->>'postcode'`];
  const booked = await db
    .selectDistinctOn(key, { spotId: bookings.spotId, place: bookings.place })
    .from(bookings)
    .where(and(eq(bookings.ownerId, ownerId), isNotNull(bookings.confirmedAt)))
    .orderBy(...key, desc(bookings.endsAt));
  const year = yearAt(clock.now());
  for (const { spotId, place } of booked) {
    const { street, postcode } = place;
    await db
      .insert(dac7Places)
      .values({ ownerId, spotId, street, postcode, year, ...numbersOf({ spotId, place }) });
  }
}
