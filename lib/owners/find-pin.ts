import type { Coordinates } from "@/lib/core/geo";
import type { Listing } from "@/lib/listings/listing";
import type { PlacesContext } from "@/lib/places/gazetteer";
import { asGuess, isGuessedPin } from "@/lib/places/is-guessed-pin";
import { locateAddress } from "@/lib/places/locate-address";
import type { Store } from "@/lib/platform/context";

export type ListingAddress = Pick<Listing, "street" | "house_number" | "postcode" | "city">;

export interface FoundPin extends Coordinates {
  /** On the street, it counts as a guess: a driver is led to the address instead. */
  precision: "house" | "street";
}

/** Places an address, for the form and the import alike. It may wait for a geocoder, so never in a transaction. */
export async function findPin(
  context: Store & PlacesContext,
  { street, house_number, postcode, city }: ListingAddress,
): Promise<FoundPin | undefined> {
  const found = await locateAddress(context, { street, houseNumber: house_number, postcode, city });
  if (!found) return undefined;
  if (found.precision === "street") return { ...asGuess(found), precision: "street" };
  // The only house of a street is also its middle.
  return { ...found, precision: (await isGuessedPin(context.db, found)) ? "street" : "house" };
}

/** Whether a pin stands where `findPin` puts this house. An address that is not complete has none. */
export async function isPinAtHouse(
  context: Store & PlacesContext,
  { street, house_number, postcode, city }: Partial<ListingAddress>,
  pin: Coordinates,
): Promise<boolean> {
  if (!street || !house_number || !postcode || !city) return false;
  const found = await findPin(context, { street, house_number, postcode, city });
  return found?.precision === "house" && isSamePoint(found, pin);
}

export function isSamePoint(one: Coordinates, other: Partial<Coordinates>): boolean {
  return one.latitude === other.latitude && one.longitude === other.longitude;
}
