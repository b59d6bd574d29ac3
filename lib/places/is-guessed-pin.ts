import { sql } from "drizzle-orm";
import { type Coordinates, distanceM } from "@/lib/core/geo";
import type { Database } from "@/lib/platform/database";
import { builtInPlaces } from "./built-in/built-in-places";
import type { PlaceKind } from "./place";
import { places } from "./tables";

const guessedKinds: PlaceKind[] = ["town", "postcode", "street"];

/** A pin on the very middle of a town or a street was put there by a program, and not on an entrance. */
export async function isGuessedPin(db: Database, pin: Coordinates): Promise<boolean> {
  const step = Math.round(pin.latitude * 100_000);
  const imported = await db
    .select({ kind: places.kind, latitude: places.latitude, longitude: places.longitude })
    .from(places)
    .where(sql`round(${places.latitude} * 100000) between ${step - 1} and ${step + 1}`);
  return [...builtInPlaces(), ...imported].some(
    (place) => guessedKinds.includes(place.kind) && distanceM(place, pin) < 1,
  );
}
