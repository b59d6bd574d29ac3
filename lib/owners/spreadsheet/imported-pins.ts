import { AppError } from "@/lib/core/app-error";
import { addressChanges, needsNewPin } from "@/lib/listings/address-changes";
import type { ListingChange } from "../save-listings";

export type PinWarning = "pin_guessed" | "pin_left";

const keepsPin = ({ fields }: ListingChange) => !fields.includes("latitude") && !fields.includes("longitude");

/** Another postcode and another town are no slip of the pen: the old pin would send drivers astray. */
export function checkPinFollowed(change: ListingChange): AppError[] {
  const parts = change.before && keepsPin(change) ? addressChanges(change.before, change.after) : [];
  if (!parts.includes("postcode") || !parts.includes("city")) return [];
  return [new AppError("invalid_input", "listing_coordinates_left", { field: "latitude" })];
}

/** A file cannot say that the old pin is right for a corrected address, as the form can. */
export function pinWarnings(change: ListingChange, isGuessed: boolean): PinWarning[] {
  if (isGuessed) return ["pin_guessed"];
  return change.before && keepsPin(change) && needsNewPin(change.before, change.after) ? ["pin_left"] : [];
}
