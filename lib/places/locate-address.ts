import type { Coordinates } from "@/lib/core/geo";
import type { PlacesContext } from "./gazetteer";

export interface Address {
  street: string;
  houseNumber?: string | null;
  postcode: string;
  city: string;
}

export interface LocatedAddress extends Coordinates {
  /** `street` is somewhere along it, and not at this house. */
  precision: "house" | "street";
}

/** Where an address is. Undefined unless that very street is known in that town. */
export async function locateAddress(
  { gazetteer }: PlacesContext,
  { street, postcode, city }: Address,
): Promise<LocatedAddress | undefined> {
  const edition = await gazetteer.current();
  const { best, near } = await edition.understand(`${street}, ${postcode} ${city}`);
  const [match] = near;
  if (best?.kind !== "street" || !match?.whole || match.otherType || !match.inArea) return undefined;
  return { latitude: best.latitude, longitude: best.longitude, precision: "street" };
}
