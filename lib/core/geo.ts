import { type Language, numberFormat } from "./language";

export interface Coordinates {
  latitude: number;
  longitude: number;
}

/** Metres east and north of the middle of Belgium. */
export interface Position {
  x: number;
  y: number;
}

const earthRadiusM = 6_371_008.8;
const centre: Coordinates = { latitude: 50.65, longitude: 4.5 };

export const belgiumBounds = { south: 49.45, north: 51.55, west: 2.5, east: 6.45 };

const radians = (degrees: number) => (degrees * Math.PI) / 180;

/** Whether the point lies in the rectangle around Belgium. */
export function isAroundBelgium({ latitude, longitude }: Coordinates): boolean {
  const { south, north, west, east } = belgiumBounds;
  return latitude >= south && latitude <= north && longitude >= west && longitude <= east;
}

/** The point shown before payment: precise enough to choose by, too coarse to find the house. */
export function publicPoint({ latitude, longitude }: Coordinates): Coordinates {
  return { latitude: Math.round(latitude * 1000) / 1000, longitude: Math.round(longitude * 1000) / 1000 };
}

/** A stereographic projection, so that PostgreSQL's plain `point` type can order spots by distance. */
export function project(point: Coordinates): Position {
  const { sin, cos } = Math;
  const [latitude, centreLatitude] = [radians(point.latitude), radians(centre.latitude)];
  const east = radians(point.longitude - centre.longitude);
  const scale =
    (2 * earthRadiusM) /
    (1 + sin(centreLatitude) * sin(latitude) + cos(centreLatitude) * cos(latitude) * cos(east));
  return {
    x: scale * cos(latitude) * sin(east),
    y: scale * (cos(centreLatitude) * sin(latitude) - sin(centreLatitude) * cos(latitude) * cos(east)),
  };
}

export function distanceM(a: Coordinates, b: Coordinates): number {
  const [from, to] = [project(a), project(b)];
  return Math.hypot(from.x - to.x, from.y - to.y);
}

/** "240 m" or "1,2 km": no more precise than the public point allows. */
export function formatDistance(metres: number, language: Language): string {
  const tens = Math.max(10, Math.round(metres / 10) * 10);
  if (tens < 1000) return `${tens}\u00a0m`;
  return `${numberFormat(language, { maximumFractionDigits: 1 }).format(metres / 1000)}\u00a0km`;
}

/** Streets make a walk about a quarter longer than the straight line, and it goes at 4.8 km an hour. */
export function walkingMinutes(metres: number): number {
  return Math.max(1, Math.round((metres * 1.25) / 80));
}

/** Nobody walks for over an hour, and there the minutes would only be noise. */
export const isWalkable = (metres: number) => walkingMinutes(metres) <= 60;
