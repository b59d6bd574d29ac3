import { deepStrictEqual } from "node:assert";
import { distanceM } from "@/lib/core/geo";
import { fromDecimal } from "@/lib/core/money";
import { searchLimits } from "@/lib/search/search-input";
import { bruteForceSearch } from "@/tests/search/brute-force";

/** The first page by brute force, which looks at more of the nearest spots until none further can matter. */
export function rightAnswer(world, { centre, stay }, limit) {
  const radiusKm = searchLimits.defaultRadiusKm;
  const near = world
    .filter(({ latitude }) => Math.abs(latitude - centre.latitude) < radiusKm / 100)
    .map((spot) => ({ spot, metres: distanceM(centre, spot) }))
    .sort((a, b) => a.metres - b.metres);
  for (let count = 200; ; count *= 4) {
    const nearest = near.slice(0, count).map(({ spot }) => spot);
    const page = bruteForceSearch(nearest, { centre, radiusKm, stay, now: new Date() }).spots.slice(0, limit);
    if (count >= near.length || page[limit - 1]?.metres < near[count].metres - 1) return page;
  }
}

/** Throws unless the spots, their order, distances, totals and free spaces are all right. */
export function checkAnswer({ spots }, expected) {
  const given = spots.map((spot) => ({
    id: spot.id,
    metres: spot.distance_m,
    total: fromDecimal(spot.price.total),
    free: spot.available_spaces,
  }));
  deepStrictEqual(given, expected);
}

export const missesASpot = ({ spots }, expected) =>
  expected.some(({ id }) => !spots.some((spot) => spot.id === id));
