import type { Place } from "./place";
import { readCoordinates, writeCoordinates } from "./text/coordinates";
import { hasLink } from "./text/map-link";

/** Coordinates, alone or in brackets after a name: how a place is written when no words single it out. */
export function readPoint(text: string): Place | undefined {
  const [, name, bracketed] = (!hasLink(text) && /^(.+) \(([^()]+)\)$/.exec(text)) || [];
  const point = readCoordinates(bracketed ?? text);
  return point && { name: name ? text : writeCoordinates(point), kind: "point", ...point };
}
