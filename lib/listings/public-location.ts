import { type Coordinates, type Position, project, publicPoint } from "@/lib/core/geo";

/** The location columns of `spots`. Distances come from the rounded point, so they give nothing away. */
export function publicLocation(exact: Coordinates): Coordinates & { position: Position } {
  const point = publicPoint(exact);
  return { ...point, position: project(point) };
}

/** The address without its house number. */
export function publicAddress(spot: { street: string; postcode: string; city: string }): string {
  return `${spot.street}, ${spot.postcode} ${spot.city}`;
}
