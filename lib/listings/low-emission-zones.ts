import { type Coordinates, type Position, project } from "@/lib/core/geo";
import type { SpotFeature } from "@/lib/core/spot";

/** Covers what the coarse outlines cut off, and the streets that are hard to reach without entering. */
const marginM = 400;

type Edge = [from: Position, to: Position];

function outline(points: [latitude: number, longitude: number][]) {
  const corners = points.map(([latitude, longitude]) => project({ latitude, longitude }));
  const [easts, norths] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  return {
    edges: corners.map((corner, index): Edge => [corner, corners.at(index - 1) ?? corner]),
    west: Math.min(...easts) - marginM,
    east: Math.max(...easts) + marginM,
    south: Math.min(...norths) - marginM,
    north: Math.max(...norths) + marginM,
  };
}

/** Inside the ring road, and the built-up part of Linkeroever. */
const antwerp = outline([
  [51.202, 4.372],
  [51.192, 4.403],
  [51.191, 4.421],
  [51.197, 4.436],
  [51.211, 4.447],
  [51.22, 4.451],
  [51.227, 4.447],
  [51.244, 4.421],
  [51.238, 4.405],
  [51.237, 4.378],
  [51.228, 4.362],
  [51.215, 4.36],
]);

/** Inside the R40. */
const ghent = outline([
  [51.056, 3.74],
  [51.068, 3.734],
  [51.066, 3.699],
  [51.061, 3.693],
  [51.056, 3.693],
  [51.05, 3.701],
  [51.044, 3.714],
  [51.038, 3.725],
  [51.038, 3.738],
  [51.047, 3.746],
]);

/** The whole region. */
const brussels = outline([
  [50.82, 4.243],
  [50.836, 4.257],
  [50.839, 4.28],
  [50.866, 4.279],
  [50.892, 4.295],
  [50.902, 4.33],
  [50.902, 4.375],
  [50.914, 4.4],
  [50.91, 4.415],
  [50.895, 4.434],
  [50.879, 4.438],
  [50.866, 4.427],
  [50.862, 4.461],
  [50.84, 4.477],
  [50.82, 4.478],
  [50.807, 4.46],
  [50.793, 4.482],
  [50.764, 4.383],
  [50.773, 4.332],
  [50.797, 4.304],
  [50.808, 4.3],
  [50.807, 4.28],
  [50.811, 4.258],
]);

const brusselsPostcode = /^1[0-2]\d\d$/;

/** For a warning, not for a ruling: any one sign is enough, since a needless warning costs less than a fine. */
export function isNearLowEmissionZone(
  spot: Coordinates & { postcode: string; features: SpotFeature[] },
): boolean {
  if (spot.features.includes("low_emission_zone") || brusselsPostcode.test(spot.postcode)) return true;
  const point = project(spot);
  return [antwerp, ghent, brussels].some(
    ({ edges, west, east, south, north }) =>
      west <= point.x && point.x <= east && south <= point.y && point.y <= north && isNear(edges, point),
  );
}

function isNear(edges: Edge[], point: Position): boolean {
  // A line running east from a point inside crosses the outline an odd number of times.
  const isInside = edges.filter((edge) => liesEastOf(edge, point)).length % 2 === 1;
  return isInside || edges.some((edge) => distanceTo(edge, point) <= marginM);
}

function liesEastOf([from, to]: Edge, { x, y }: Position): boolean {
  return from.y > y !== to.y > y && x < from.x + ((y - from.y) / (to.y - from.y)) * (to.x - from.x);
}

function distanceTo([from, to]: Edge, { x, y }: Position): number {
  const [east, north] = [to.x - from.x, to.y - from.y];
  const along = ((x - from.x) * east + (y - from.y) * north) / (east ** 2 + north ** 2);
  const nearest = Math.min(1, Math.max(0, along));
  return Math.sqrt((from.x + nearest * east - x) ** 2 + (from.y + nearest * north - y) ** 2);
}
