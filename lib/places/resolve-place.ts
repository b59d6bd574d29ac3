import type { Language } from "@/lib/core/language";
import { Refusal } from "@/lib/core/refusal";
import type { Platform } from "@/lib/platform/context";
import type { Place } from "./place";

export type PlacesContext = Pick<Platform, "db">;

export interface Resolution {
  /** Named in the caller's language, and so that searching for the name finds this place again. */
  place: Place;
  /** Other places that the words may mean, likeliest first. */
  others: Place[];
}

export async function resolvePlace(
  _context: PlacesContext,
  { destination }: { destination?: unknown; language: Language },
): Promise<Resolution> {
  const [latitude, longitude] = String(destination).split(",").map(Number);
  if (!latitude || !longitude) throw new Refusal("destination_required", "missing", { field: "destination" });
  return { place: { name: `${latitude}, ${longitude}`, kind: "point", latitude, longitude }, others: [] };
}
