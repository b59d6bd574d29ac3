import { sql } from "drizzle-orm";
import { type Coordinates, distanceM } from "@/lib/core/geo";
import type { Database } from "@/lib/platform/database";
import { builtInPlaces } from "./built-in/built-in-places";
import type { PlaceKind } from "./place";
import { places } from "./tables";

const guessedKinds: PlaceKind[] = ["town", "postcode", "street"];

/** Steps of latitude of about a metre, as the index on `places` has them. */
const stepOf = ({ latitude }: Coordinates) => Math.round(latitude * 100_000);
const stepsAround = (pin: Coordinates) => [-1, 0, 1].map((offset) => stepOf(pin) + offset);

/**
 * In millionths of a degree: cells of 22 by 14 m. A house has five decimals, so it is never on this grid, and
 * a pin that was placed by hand is once in 40,000 times. Stored pins rely on these numbers.
 */
const grid = { cell: 200, offset: 103 };
const onGrid = (degrees: number) =>
  (Math.floor(Math.round(degrees * 1e6) / grid.cell) * grid.cell + grid.offset) / 1e6;

/** A point close by that shows itself to be a guess wherever it is copied: in a draft, an export or a booking. */
export function asGuess({ latitude, longitude }: Coordinates): Coordinates {
  return { latitude: onGrid(latitude), longitude: onGrid(longitude) };
}

const isOnGrid = ({ latitude, longitude }: Coordinates) =>
  latitude === onGrid(latitude) && longitude === onGrid(longitude);

/** Whether a program put it there, and not on an entrance: `asGuess`, or the very middle of a town or a street. */
export async function isGuessedPin(db: Database, pin: Coordinates): Promise<boolean> {
  return (await guessedPinsAmong(db, [pin])).has(pin);
}

export async function guessedPinsAmong(db: Database, pins: Coordinates[]): Promise<Set<Coordinates>> {
  const steps = sql.param(pins.flatMap(stepsAround));
  const imported = await db
    .select({ kind: places.kind, latitude: places.latitude, longitude: places.longitude })
    .from(places)
    .where(sql`round(${places.latitude} * 100000) = any(${steps}::float8[])`);
  const middles = new Map<number, Coordinates[]>();
  for (const place of [...builtInPlaces(), ...imported].filter(({ kind }) => guessedKinds.includes(kind)))
    middles.set(stepOf(place), [...(middles.get(stepOf(place)) ?? []), place]);
  return new Set(
    pins.filter(
      (pin) =>
        isOnGrid(pin) ||
        stepsAround(pin).some((step) => middles.get(step)?.some((middle) => distanceM(middle, pin) < 1)),
    ),
  );
}
