import type { Coordinates } from "@/lib/core/geo";
import { distanceM } from "@/lib/core/geo";
import type { Listing } from "@/lib/listings/listing";
import type { PlacesContext } from "@/lib/places/gazetteer";
import { isGuessedPin, rememberGuess } from "@/lib/places/is-guessed-pin";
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
  // Six decimals are ten centimetres, and what a listing stores unchanged.
  const pin = { latitude: Number(found.latitude.toFixed(6)), longitude: Number(found.longitude.toFixed(6)) };
  // The only house of a street is also its middle.
  if (found.precision === "house" && !(await isGuessedPin(context.db, pin)))
    return { ...pin, precision: "house" };
  await rememberGuess(context.db, pin);
  return { ...pin, precision: "street" };
}

/** Whether a pin stands where `findPin` puts this house. An address that is not complete has none. */
export async function isPinAtHouse(
  context: PlacesContext,
  { street, house_number, postcode, city }: Partial<ListingAddress>,
  pin: Coordinates,
): Promise<boolean> {
  if (!street || !house_number || !postcode || !city) return false;
  const found = await locateAddress(context, { street, houseNumber: house_number, postcode, city });
  return found?.precision === "house" && distanceM(found, pin) < 0.1;
}
