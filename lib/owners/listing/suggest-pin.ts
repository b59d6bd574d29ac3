import { z } from "zod";
import type { Actor } from "@/lib/core/actor";
import { userIdOf } from "@/lib/core/actor";
import { isAppError } from "@/lib/core/app-error";
import type { Coordinates } from "@/lib/core/geo";
import type { RawInput } from "@/lib/core/input";
import { languageInput, optional, parseInput, text } from "@/lib/core/input";
import { checkListing, listingLimits } from "@/lib/listings/listing";
import type { PlacesContext } from "@/lib/places/gazetteer";
import { asGuess } from "@/lib/places/is-guessed-pin";
import { resolvePlace } from "@/lib/places/resolve-place";
import type { Store } from "@/lib/platform/context";
import type { FoundPin } from "../find-pin";
import { findPin } from "../find-pin";

const addressInput = z.object({
  street: optional(text(listingLimits.street)),
  house_number: optional(text(listingLimits.house_number)),
  postcode: optional(text(20)),
  city: optional(text(listingLimits.city)),
  language: languageInput,
});

export interface SuggestedPin extends Coordinates {
  precision: FoundPin["precision"] | "town";
  /** The postcode's town, where Oprit knows it. */
  town?: string;
}

/** Where the pin starts: at her house if Oprit knows it, else on her street, else in her town. */
export async function suggestPin(
  context: Store & PlacesContext,
  { actor, ...input }: { actor: Actor } & RawInput<typeof addressInput>,
): Promise<SuggestedPin | undefined> {
  userIdOf(actor);
  const { language, ...typed } = parseInput(addressInput, input);
  async function find(destination: string | undefined) {
    try {
      return (await resolvePlace(context, { destination, language })).place;
    } catch (error) {
      if (isAppError(error)) return undefined;
      throw error;
    }
  }
  const ofPostcode = await find(typed.postcode);
  const town = ofPostcode?.kind === "postcode" ? ofPostcode.name.replace(/^\d+ /, "") : undefined;
  const { street, house_number = null, postcode, city = town } = checkListing(typed).values;
  const found =
    street && postcode && city && (await findPin(context, { street, house_number, postcode, city }));
  if (found) return { ...found, town };
  const locality = [typed.postcode, typed.city].filter(Boolean).join(" ");
  const area = [await find(locality), ofPostcode].find(
    (place) => place?.kind === "town" || place?.kind === "postcode",
  );
  return area && { ...asGuess(area), precision: "town", town };
}
