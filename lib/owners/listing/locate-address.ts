import { z } from "zod";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { isAppError } from "@/lib/core/app-error";
import type { Coordinates } from "@/lib/core/geo";
import { languageInput, optional, parseInput, type RawInput, text } from "@/lib/core/input";
import { listingLimits } from "@/lib/listings/listing";
import { type PlacesContext, resolvePlace } from "@/lib/places/resolve-place";

const addressInput = z.object({
  street: optional(text(listingLimits.street)),
  postcode: optional(text(20)),
  city: optional(text(listingLimits.city)),
  language: languageInput,
});

export interface Located extends Coordinates {
  /** Otherwise this is only the middle of the town. */
  isStreet: boolean;
  /** The postcode's town, where Oprit knows it. */
  town?: string;
}

/** Where the pin starts: on the street if Oprit knows it, else in the town. */
export async function locateAddress(
  context: PlacesContext,
  actor: Actor,
  input: RawInput<typeof addressInput>,
): Promise<Located | undefined> {
  userIdOf(actor);
  const { street, postcode, city, language } = parseInput(addressInput, input);
  async function find(destination: string | undefined) {
    try {
      return (await resolvePlace(context, { destination, language })).place;
    } catch (error) {
      if (isAppError(error)) return undefined;
      throw error;
    }
  }
  const locality = [postcode, city].filter(Boolean).join(" ");
  const ofPostcode = await find(postcode);
  const area = [await find(locality), ofPostcode].find(
    (place) => place?.kind === "town" || place?.kind === "postcode",
  );
  if (!area) return undefined;
  const exact = street ? await find(`${street}, ${locality}`) : undefined;
  const isStreet = exact?.kind === "street";
  const { latitude, longitude } = exact && isStreet ? exact : area;
  const town = ofPostcode?.kind === "postcode" ? ofPostcode.name.replace(/^\d+ /, "") : undefined;
  return { latitude, longitude, isStreet, town };
}
