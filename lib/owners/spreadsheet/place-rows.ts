import pLimit from "p-limit";
import { fullAddress } from "@/lib/bookings/booked-place";
import { AppError } from "@/lib/core/app-error";
import { addressChanges, addressOf } from "@/lib/listings/address-changes";
import type { StoredListing } from "@/lib/listings/stored-listings";
import { findListings } from "@/lib/listings/stored-listings";
import type { PlacesContext } from "@/lib/places/gazetteer";
import { guessedPinsAmong } from "@/lib/places/is-guessed-pin";
import type { Platform, Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import type { Table } from "@/lib/platform/spreadsheet/read-table";
import type { FoundPin, ListingAddress } from "../find-pin";
import { findPin } from "../find-pin";
import type { RowAddress } from "./check-rows";
import { checkRows } from "./check-rows";

export interface PlacedPin extends FoundPin {
  row: number;
  reference: string;
  /** As it was looked up. */
  address: string;
  /** It replaces the pin of a stored spot. */
  isReplacement: boolean;
  /** Once it is saved. */
  spotId?: string;
}

/** By row: its pin, or why it has none. A row that keeps its stored pin is absent. */
export type Placement = Map<number, PlacedPin | AppError>;

export type PlacingContext = Store & PlacesContext & Pick<Platform, "settings">;

export interface PinLimits {
  /** How many rows may need a pin. */
  maxPins: number;
  /** After this long, no further address is looked up. */
  maxSeconds: number;
}

interface PlaceRequest {
  /** Absent if she is new. */
  ownerId?: string;
  table: Table;
  pinLimits?: PinLimits;
  onLocated?: (addressesDone: number, addressCount: number) => void;
}

/** Gentle on a geocoder, and on the pool. */
const lookupsAtOnce = 4;
const pageSize = 400;

/** Looks up the rows that have no coordinates and no pin to keep, each address once. */
export async function placeRows(
  context: PlacingContext,
  { ownerId, table, pinLimits, onLocated }: PlaceRequest,
): Promise<Placement> {
  const { maxPins = Infinity, maxSeconds = Infinity } = pinLimits ?? {};
  const bare: (RowAddress & { row: number })[] = [];
  for await (const { row, address } of checkRows(table)) if (address) bare.push({ ...address, row });
  const rows = await rowsNeedingPin(context.db, ownerId, bare);
  if (rows.length > maxPins)
    throw new AppError("invalid_input", "listing_pins_many", { params: { count: rows.length, maxPins } });

  const addresses = new Map(rows.map((row) => [writeAddress(row), row]));
  const found = new Map<string, FoundPin | undefined>();
  const deadline = context.clock.now().getTime() + maxSeconds * 1000;
  await pLimit(lookupsAtOnce).map(addresses, async ([written, address]) => {
    if (context.clock.now().getTime() > deadline) return;
    found.set(written, await findPin(context, address));
    onLocated?.(found.size, addresses.size);
  });
  // The answers so far are cached, so her next attempt gets further.
  if (found.size < addresses.size)
    throw new AppError("service_unavailable", "listing_pins_slow", {
      params: { done: found.size, count: addresses.size },
    });

  // A geocoder that is down looks like one that does not know the street.
  const reason = context.settings.GEOCODER_URL ? "listing_not_placed_now" : "listing_not_placed";
  return new Map(
    rows.map(({ row, reference, isReplacement, ...parts }) => {
      const address = writeAddress(parts);
      const pin = found.get(address);
      const params = { reference, address };
      return [
        row,
        pin
          ? { ...pin, row, reference, address, isReplacement }
          : new AppError("invalid_input", reason, { field: "street", params }),
      ];
    }),
  );
}

/** Of rows without coordinates, those that cannot keep a stored pin, with the house number that they will have. */
export async function rowsNeedingPin<Row extends RowAddress>(
  db: Database,
  ownerId: string | undefined,
  rows: Row[],
): Promise<(Row & ListingAddress & { isReplacement: boolean })[]> {
  const needing = [];
  for (let start = 0; start < rows.length; start += pageSize) {
    const page = rows.slice(start, start + pageSize);
    const references = page.map(({ reference }) => reference);
    const listings = ownerId ? await findListings(db, ownerId, references) : [];
    const stored = new Map(listings.map((listing) => [listing.reference, listing]));
    const guessed = await guessedPinsAmong(db, listings);
    for (const row of page) {
      const before = stored.get(row.reference);
      const { house_number = before?.house_number ?? null } = row;
      const after = { ...row, house_number, isReplacement: Boolean(before) };
      if (!before || outdatesPin(before, after, guessed.has(before))) needing.push(after);
    }
  }
  return needing;
}

/** A number that is only filled in says more than a guess, and no more than a pin that she placed. */
function outdatesPin(before: StoredListing, after: ListingAddress, isGuessed: boolean): boolean {
  if (isGuessed && after.house_number && !before.house_number) return true;
  return addressChanges(addressOf(before), addressOf(after)).length > 0;
}

function writeAddress(address: ListingAddress): string {
  return fullAddress({ ...address, houseNumber: address.house_number });
}
