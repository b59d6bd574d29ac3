import type { Actor } from "@/lib/core/actor";
import { AppError, isAppError } from "@/lib/core/app-error";
import type { Coordinates } from "@/lib/core/geo";
import type { Language } from "@/lib/core/language";
import { addressChanges, addressOf, needsNewPin } from "@/lib/listings/address-changes";
import type { Listing } from "@/lib/listings/listing";
import { checkListing } from "@/lib/listings/listing";
import type { PlacesContext } from "@/lib/places/gazetteer";
import { isGuessedPin } from "@/lib/places/is-guessed-pin";
import { writeCoordinates } from "@/lib/places/text/coordinates";
import type { Store } from "@/lib/platform/context";
import { isPinAtHouse, isSamePoint } from "../find-pin";
import type { OwnListing } from "./own-listing";
import type { StepValues } from "./steps";
import { readTypedPoint } from "./steps";
import type { SuggestedPin } from "./suggest-pin";
import { suggestPin } from "./suggest-pin";

interface AddressStep {
  /** As it was saved before. */
  listing?: OwnListing;
  address: Partial<Listing>;
  point?: string;
  /** The point is Oprit's own, perhaps for an address that she has changed since. */
  isSuggested: boolean;
  /** She said that the old pin is right for the new address. */
  isPinKept: boolean;
  language: Language;
}

/**
 * The pin that she placed for this address. Without one, a draft's pin follows the address, and short of
 * her house it is a guess, which cannot be published. A spot that drivers can already book takes only the
 * house that she was shown.
 */
export async function choosePin(
  context: Store & PlacesContext,
  actor: Actor,
  { listing, address, point, isSuggested, isPinKept, language }: AddressStep,
): Promise<Coordinates> {
  const typed = point ? readTypedPoint(point) : undefined;
  if (isAppError(typed)) throw typed;
  const before: Partial<Listing> = listing?.answers ?? {};
  const isUnmoved = typed && isSamePoint(typed, before);
  const isLeftBehind = isUnmoved && !isPinKept && needsNewPin(before, address);
  const isAsSaved = isUnmoved && addressChanges(addressOf(before), addressOf(address)).length === 0;
  const isHers = typed && !isLeftBehind && (!isSuggested || isAsSaved);
  if (isHers && !(await isGuessedPin(context.db, typed))) return typed;

  const field = "point";
  const suggested = await suggestPin(context, { ...address, language, actor });
  const isShownHouse = typed && suggested?.precision === "house" && isSamePoint(typed, suggested);
  if (listing && listing.status !== "draft" && !isShownHouse)
    throw new AppError("invalid_input", isLeftBehind ? "listing_pin_left" : "listing_pin_guessed", { field });
  if (!suggested) throw new AppError("invalid_input", "listing_point", { field });
  return suggested;
}

export interface ShownPin {
  /** Coordinates as text. */
  pin: string;
  /** Absent for a pin that she placed. */
  precision?: SuggestedPin["precision"];
}

/** What the pin's field holds when the step opens: what she left there, her saved pin, or Oprit's. */
export async function startingPin(
  context: Store & PlacesContext,
  { actor, point, latitude, longitude, ...address }: StepValues & { actor: Actor; language: Language },
): Promise<ShownPin> {
  const pin = point ?? (latitude && longitude ? `${latitude}, ${longitude}` : undefined);
  if (pin) {
    const read = readTypedPoint(pin);
    if (isAppError(read)) return { pin };
    if (!(await isGuessedPin(context.db, read))) {
      const isOurs = await isPinAtHouse(context, checkListing(address).values, read);
      return { pin, precision: isOurs ? "house" : undefined };
    }
  }
  const suggested = await suggestPin(context, { ...address, actor }).catch((error) => {
    // An address that she left halfway may be no address at all.
    if (!isAppError(error)) throw error;
  });
  return suggested ? { pin: writeCoordinates(suggested), precision: suggested.precision } : { pin: "" };
}
