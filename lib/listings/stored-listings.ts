import { and, eq, gt, type SQL, sql } from "drizzle-orm";
import type { ListingStatus } from "@/lib/core/spot";
import type { Database } from "@/lib/platform/database";
import type { Listing } from "./listing";
import { spotSecrets, spots } from "./tables";

/** A listing with its private fields. Only its owner may see it. */
export interface StoredListing extends Listing {
  id: string;
  status: ListingStatus;
}

const pageSize = 1000;

function selectListings(db: Database, ownerId: string, condition: SQL) {
  return db
    .select({
      id: spots.id,
      status: spots.status,
      reference: spots.reference,
      name: spots.name,
      type: spots.type,
      street: spots.street,
      postcode: spots.postcode,
      city: spots.city,
      spaces: spots.spaces,
      features: spots.features,
      description: spots.description,
      day_price: spots.dayPrice,
      hour_price: spots.hourPrice,
      weekend_price: spots.weekendPrice,
      week_price: spots.weekPrice,
      month_price: spots.monthPrice,
      date_prices: spots.datePrices,
      opening_hours: spots.weeklyHours,
      max_length_cm: spots.maxLengthCm,
      max_width_cm: spots.maxWidthCm,
      max_height_cm: spots.maxHeightCm,
      house_number: spotSecrets.houseNumber,
      latitude: spotSecrets.latitude,
      longitude: spotSecrets.longitude,
      directions: spotSecrets.directions,
      access_code: spotSecrets.accessCode,
    })
    .from(spots)
    .innerJoin(spotSecrets, eq(spotSecrets.spotId, spots.id))
    .where(and(eq(spots.ownerId, ownerId), condition));
}

export function findListings(db: Database, ownerId: string, references: string[]): Promise<StoredListing[]> {
  return selectListings(db, ownerId, sql`${spots.reference} = any(${sql.param(references)}::text[])`);
}

/** All of an owner's listings by reference, a page in memory at a time. */
export async function* eachListing(db: Database, ownerId: string): AsyncGenerator<StoredListing> {
  let page: StoredListing[] = [];
  do {
    page = await selectListings(db, ownerId, gt(spots.reference, page.at(-1)?.reference ?? ""))
      .orderBy(spots.reference)
      .limit(pageSize);
    yield* page;
  } while (page.length === pageSize);
}
