import type { Coordinates } from "@/lib/core/geo";
import { isRefusal, Refusal } from "@/lib/core/refusal";
import { readCoordinates } from "@/lib/places/text/coordinates";

/** The pin's field: both coordinates in one, as a map app copies them. */
export function readTypedPoint(typed: string): Coordinates | Refusal {
  const field = "point";
  try {
    return readCoordinates(typed.trim()) ?? new Refusal("invalid_input", "listing_point", { field });
  } catch (error) {
    if (!isRefusal(error)) throw error;
    error.details.field = field;
    return error;
  }
}
