import { z } from "zod";
import type { Actor } from "@/lib/core/actor";
import { userIdOf } from "@/lib/core/actor";
import { AppError, isAppError } from "@/lib/core/app-error";
import type { Coordinates } from "@/lib/core/geo";
import type { RawInput } from "@/lib/core/input";
import { languageInput, optional, parseInput, text } from "@/lib/core/input";
import type { Language } from "@/lib/core/language";
import { needsNewPin } from "@/lib/listings/address-changes";
import type { Listing } from "@/lib/listings/listing";
import { listingLimits } from "@/lib/listings/listing";
import type { PlacesContext } from "@/lib/places/gazetteer";
import { isGuessedPin } from "@/lib/places/is-guessed-pin";
import { resolvePlace } from "@/lib/places/resolve-place";
import { writeCoordinates } from "@/lib/places/text/coordinates";
import type { Store } from "@/lib/platform/context";
import type { OwnListing } from "./own-listing";
import type { StepValues } from "./steps";
import { readTypedPoint } from "./steps";

interface AddressStep {
  /** As it was saved before. */
  listing?: OwnListing;
  address: Partial<Listing>;
  point?: string;
  /** She said that the old pin is right for the new address. */
  isPinKept: boolean;
  language: Language;
}

/**
 * The pin that she placed for this address. Without one, a draft's pin follows the address as a guess,
 * which cannot be published, and a spot that drivers can already book is refused.
 */
export async function choosePin(
  context: Store & PlacesContext,
  actor: Actor,
  { listing, address, point, isPinKept, language }: AddressStep,
): Promise<Coordinates> {
  const typed = point ? readTypedPoint(point) : undefined;
  if (isAppError(typed)) throw typed;
  const before: Partial<Listing> = listing?.answers ?? {};
  const isUnmoved = typed && typed.latitude === before.latitude && typed.longitude === before.longitude;
  const isLeftBehind = isUnmoved && !isPinKept && needsNewPin(before, address);
  if (typed && !isLeftBehind && !(await isGuessedPin(context.db, typed))) return typed;

  const field = "point";
  if (listing && listing.status !== "draft")
    throw new AppError("invalid_input", isLeftBehind ? "listing_pin_left" : "listing_pin_guessed", { field });
  const guess = await locateAddress(context, { ...address, language, actor });
  if (!guess) throw new AppError("invalid_input", "listing_point", { field });
  return guess;
}

/** What the pin's field holds when the step opens: what she left there, the saved pin, or a guess. */
export async function startingPin(
  context: Store & PlacesContext,
  { actor, point, latitude, longitude, ...address }: StepValues & { actor: Actor; language: Language },
): Promise<{ pin: string; isGuess: boolean }> {
  const pin = point ?? (latitude && longitude ? `${latitude}, ${longitude}` : undefined);
  if (pin) {
    const read = readTypedPoint(pin);
    return { pin, isGuess: !isAppError(read) && (await isGuessedPin(context.db, read)) };
  }
  const guess = await locateAddress(context, { ...address, actor }).catch((error) => {
    // An address that she left halfway may be no address at all.
    if (!isAppError(error)) throw error;
  });
  return { pin: guess ? writeCoordinates(guess) : "", isGuess: true };
}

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
  { actor, ...input }: { actor: Actor } & RawInput<typeof addressInput>,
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
