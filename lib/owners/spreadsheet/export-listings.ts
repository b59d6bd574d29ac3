import { AppError } from "@/lib/core/app-error";
import { today } from "@/lib/core/brussels-time";
import type { Language } from "@/lib/core/language";
import type { Cents } from "@/lib/core/money";
import { writeOpeningHours } from "@/lib/core/weekly-hours";
import { comingDatePrices, writeDatePrices } from "@/lib/listings/date-prices";
import { type Listing, type ListingField, listingFields } from "@/lib/listings/listing";
import { eachListing } from "@/lib/listings/stored-listings";
import type { Store } from "@/lib/platform/context";
import { type Cell, type Dialect, writeTable } from "@/lib/platform/spreadsheet/write-table";
import { writeWorkbook } from "@/lib/platform/spreadsheet/write-workbook";
import { translator } from "@/lib/platform/translator";
import { chosenOwner, findOwnerId, type OwnerChoice } from "../own-spots";
import { codeFields } from "./check-changes";

export type ListingFormat = Dialect | "xlsx";

type ListingCells = Record<ListingField, Cell>;

/** A workbook is made in memory, where a CSV file is streamed. */
const maxWorkbookRows = 20_000;

/** An owner's listings in the import format, access codes included, as pieces to stream. */
export async function exportListings(
  { db, clock }: Store,
  input: OwnerChoice & { format?: ListingFormat },
): Promise<AsyncIterable<string> | Buffer[]> {
  const ownerId = await findOwnerId(db, chosenOwner(input));
  if (!ownerId) throw new AppError("not_found", "listing_owner");
  async function* rows(ownerId: string) {
    const day = today(clock.now());
    for await (const listing of eachListing(db, ownerId))
      yield cellsOf({ ...listing, date_prices: comingDatePrices(listing.date_prices, day) });
  }
  return writeListingFile(rows(ownerId), input.format);
}

/** Every column, with one row to show how each is written. */
export function listingTemplate(language: Language, format: ListingFormat) {
  const t = translator(language);
  const example: ListingCells = {
    reference: "BOX-01",
    name: t("spreadsheet.example.name"),
    type: "garage",
    street: t("spreadsheet.example.street"),
    house_number: "12",
    postcode: "1000",
    city: t("spreadsheet.example.city"),
    latitude: 50.84673,
    longitude: 4.35247,
    spaces: 1,
    day_price: { cents: 1250 },
    hour_price: { cents: 250 },
    weekend_price: null,
    week_price: { cents: 6000 },
    // Left in by mistake, an example would commit her to a driver for months.
    month_price: null,
    date_prices: null,
    opening_hours: "Mo-Fr 08:00-17:30; Sa,Su 00:00-24:00",
    max_length_cm: 550,
    max_width_cm: 240,
    max_height_cm: 210,
    features: "covered, lit",
    description: null,
    directions: t("spreadsheet.example.directions"),
    access_code: null,
  };
  return writeListingFile([example], format);
}

async function writeListingFile(
  rows: AsyncIterable<ListingCells> | ListingCells[],
  format: ListingFormat = "plain",
): Promise<AsyncIterable<string> | Buffer[]> {
  if (format !== "xlsx") return writeTable(listingFields, rows, format);
  const all: ListingCells[] = [];
  for await (const row of rows) {
    if (all.push(row) > maxWorkbookRows)
      throw new AppError("too_large", "listing_workbook", { params: { max: maxWorkbookRows } });
  }
  return [await writeWorkbook(listingFields, all, codeFields)];
}

const amount = (cents: Cents | null) => (cents === null ? null : { cents });

/** A listing as a row of the import format. */
export function cellsOf(listing: Listing): ListingCells {
  return {
    ...listing,
    day_price: amount(listing.day_price),
    hour_price: amount(listing.hour_price),
    weekend_price: amount(listing.weekend_price),
    week_price: amount(listing.week_price),
    month_price: amount(listing.month_price),
    date_prices: writeDatePrices(listing.date_prices),
    opening_hours: writeOpeningHours(listing.opening_hours),
    features: listing.features.join(", ") || null,
  };
}
