import { AppError, isAppError } from "@/lib/core/app-error";
import type { Coordinates } from "@/lib/core/geo";
import { readCoordinates } from "@/lib/places/text/coordinates";

/** The pin's field: both coordinates in one, as a map app copies them. */
export function readTypedPoint(typed: string): Coordinates | AppError {
  const field = "point";
  try {
    return readCoordinates(typed.trim()) ?? new AppError("invalid_input", "listing_point", { field });
  } catch (error) {
    if (!isAppError(error)) throw error;
    error.details.field = field;
    return error;
  }
}
