import { sql } from "drizzle-orm";
import { type Coordinates, distanceM } from "@/lib/core/geo";
import type { Database } from "@/lib/platform/database";
import { builtInPlaces } from "./built-in/built-in-places";
import { guessedPins } from "./guesses/tables";
import type { PlaceKind } from "./place";
import { places } from "./tables";

const guessedKinds: PlaceKind[] = ["town", "postcode", "street"];

/** Steps of latitude of about a metre, as the indexes have them. */
const stepOf = ({ latitude }: Coordinates) => Math.round(latitude * 100_000);
const stepsAround = (pin: Coordinates) => [-1, 0, 1].map((offset) => stepOf(pin) + offset);

/** A pin on the very middle of a town or a street was put there by a program, and not on an entrance. */
export async function isGuessedPin(db: Database, pin: Coordinates): Promise<boolean> {
  return (await guessedPinsAmong(db, [pin])).has(pin);
}

export async function guessedPinsAmong(db: Database, pins: Coordinates[]): Promise<Set<Coordinates>> {
  const steps = sql.param(pins.flatMap(stepsAround));
  const imported = await db
    .select({ kind: places.kind, latitude: places.latitude, longitude: places.longitude })
    .from(places)
    .where(sql`round(${places.latitude} * 100000) = any(${steps}::float8[])`);
  const remembered = await db
    .select()
    .from(guessedPins)
    .where(sql`round(${guessedPins.latitude} * 100000) = any(${steps}::float8[])`);
  const known = [...builtInPlaces(), ...imported].filter(({ kind }) => guessedKinds.includes(kind));
  const middles = new Map<number, Coordinates[]>();
  for (const place of [...known, ...remembered])
    middles.set(stepOf(place), [...(middles.get(stepOf(place)) ?? []), place]);
  return new Set(
    pins.filter((pin) =>
      stepsAround(pin).some((step) => middles.get(step)?.some((middle) => distanceM(middle, pin) < 1)),
    ),
  );
}

/** It stays a guess, although a geocoder's streets are not among the places and an import shifts a middle. */
export async function rememberGuess(db: Database, { latitude, longitude }: Coordinates): Promise<void> {
  await db.insert(guessedPins).values({ latitude, longitude }).onConflictDoNothing();
}
