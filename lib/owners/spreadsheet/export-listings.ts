import { eq } from "drizzle-orm";
import { users } from "@/lib/auth/tables";
import type { Cents } from "@/lib/core/money";
import { Refusal } from "@/lib/core/refusal";
import { writeOpeningHours } from "@/lib/core/weekly-hours";
import { type Listing, type ListingField, listingFields } from "@/lib/listings/listing";
import { eachListing } from "@/lib/listings/stored-listings";
import type { Platform } from "@/lib/platform/context";
import { type Cell, type Dialect, writeTable } from "@/lib/platform/spreadsheet/write-table";
import { chosenOwner, type OwnerChoice } from "./spreadsheet-owner";

/** An owner's spots in the import format, access codes included, as pieces of text to stream. */
export async function exportListings(
  { db }: Pick<Platform, "db">,
  input: OwnerChoice & { dialect?: Dialect },
): Promise<AsyncGenerator<string>> {
  const owner = chosenOwner(input);
  const [user] = await db
    .select({ id: users.id })
    .from(users)
    .where("id" in owner ? eq(users.id, owner.id) : eq(users.email, owner.email));
  if (!user) throw new Refusal("not_found", "listing_owner");
  async function* rows(ownerId: string) {
    for await (const listing of eachListing(db, ownerId)) yield cellsOf(listing);
  }
  return writeTable(listingFields, rows(user.id), input.dialect);
}

const amount = (cents: Cents | null) => (cents === null ? null : { cents });

function cellsOf(listing: Listing): Record<ListingField, Cell> {
  return {
    ...listing,
    day_price: amount(listing.day_price),
    hour_price: amount(listing.hour_price),
    weekend_price: amount(listing.weekend_price),
    week_price: amount(listing.week_price),
    opening_hours: writeOpeningHours(listing.opening_hours),
    features: listing.features.join(", "),
  };
}
