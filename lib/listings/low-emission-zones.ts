import type { Coordinates } from "@/lib/core/geo";
import type { SpotFeature } from "@/lib/core/spot";

type Outline = [latitude: number, longitude: number][];

/** Inside the ring road, and the built-up part of Linkeroever. */
const antwerp: Outline = [
  [51.203, 4.374],
  [51.197, 4.388],
  [51.192, 4.405],
  [51.191, 4.418],
  [51.198, 4.436],
  [51.21, 4.448],
  [51.222, 4.448],
  [51.23, 4.438],
  [51.24, 4.427],
  [51.242, 4.405],
  [51.235, 4.385],
  [51.224, 4.37],
  [51.213, 4.368],
];

/** Inside the R40, and east of the Nieuwewandeling and the Blaisantvest. */
const ghent: Outline = [
  [51.057, 3.739],
  [51.067, 3.729],
  [51.064, 3.718],
  [51.06, 3.71],
  [51.052, 3.703],
  [51.045, 3.709],
  [51.039, 3.718],
  [51.038, 3.727],
  [51.038, 3.738],
  [51.041, 3.745],
  [51.048, 3.745],
];

/**
 * For a warning, not for a ruling: the two outlines are approximate, and the owner's own word always
 * counts. The zone of Brussels is its whole region, which has the postcodes 1000 to 1299.
 */
export function isInLowEmissionZone(
  spot: Coordinates & { postcode: string; features: SpotFeature[] },
): boolean {
  return (
    spot.features.includes("low_emission_zone") ||
    /^1[0-2]\d\d$/.test(spot.postcode) ||
    encloses(antwerp, spot) ||
    encloses(ghent, spot)
  );
}

/** A line running east from a point inside crosses the outline an odd number of times. */
function encloses(outline: Outline, { latitude, longitude }: Coordinates): boolean {
  const crossings = outline.filter(([fromLat, fromLng], index) => {
    const [toLat, toLng] = outline.at(index - 1) ?? [fromLat, fromLng];
    if (fromLat > latitude === toLat > latitude) return false;
    return longitude < fromLng + ((latitude - fromLat) / (toLat - fromLat)) * (toLng - fromLng);
  });
  return crossings.length % 2 === 1;
}
