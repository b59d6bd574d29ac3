import type { Cents } from "@/lib/core/money";
import { writeOpeningHours } from "@/lib/core/weekly-hours";
import type { Listing, ListingField } from "@/lib/listings/listing";
import type { Cell } from "@/lib/platform/spreadsheet/write-table";

export type ListingCells = Record<ListingField, Cell>;

const amount = (cents: Cents | null) => (cents === null ? null : { cents });

/** A listing as a row of the import format. */
export function cellsOf(listing: Listing): ListingCells {
  return {
    ...listing,
    day_price: amount(listing.day_price),
    hour_price: amount(listing.hour_price),
    weekend_price: amount(listing.weekend_price),
    week_price: amount(listing.week_price),
    opening_hours: writeOpeningHours(listing.opening_hours),
    features: listing.features.join(", ") || null,
  };
}
