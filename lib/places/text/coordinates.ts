import { AppError } from "@/lib/core/app-error";
import { type Coordinates, isAroundBelgium } from "@/lib/core/geo";
import type { Place } from "../place";

const degrees = String.raw`(-?\d{1,3}(?:[.,]\d+)?)\s*°?`;
const typedPair = new RegExp(
  String.raw`^\(?\s*${degrees}\s*N?(?:\s*[,;]\s*|\s+)${degrees}\s*[EO]?\s*\)?$`,
  "i",
);

const sexagesimal =
  /(\d{1,3})\s*[°º]\s*(\d{1,2}(?:[.,]\d+)?)\s*['’′](?:\s*(\d{1,2}(?:[.,]\d+)?)\s*(?:["”″]|''))?/g;

const numberOf = (text = "0") => Number(text.replace(",", "."));

/** Map apps write a dropped pin as 50°50'08.5"N. */
const withDecimalDegrees = (text: string) =>
  text.replace(sexagesimal, (_, whole, minutes, seconds) =>
    (numberOf(whole) + numberOf(minutes) / 60 + numberOf(seconds) / 3600).toFixed(5),
  );

/**
 * Reads "50.8357, 4.3365", also with decimal commas, in minutes or in a map's link. Refuses a point that
 * is not in Belgium, and a link that holds none.
 */
export function readCoordinates(text: string): Coordinates | undefined {
  if (hasLink(text)) {
    const point = pointInLink(text);
    if (!point) throw new AppError("place_not_found", "link_without_point", { field: "destination" });
    return inBelgium(point);
  }
  const [, first, second] = typedPair.exec(withDecimalDegrees(text)) ?? [];
  // "50,8357" is one number, and "12 14" is no point either.
  if (!first || !second || !/[.,]/.test(first + second)) return undefined;
  return inBelgium({ latitude: numberOf(first), longitude: numberOf(second) });
}

function inBelgium({ latitude, longitude }: Coordinates): Coordinates {
  if (isAroundBelgium({ latitude, longitude })) return { latitude, longitude };
  const swapped = { latitude: longitude, longitude: latitude };
  if (!isAroundBelgium(swapped))
    throw new AppError("place_not_found", "point_abroad", { field: "destination" });
  const point = writeCoordinates(swapped);
  throw new AppError("place_not_found", "point_swapped", {
    field: "destination",
    params: { point },
    suggestions: [point],
  });
}

export const writeCoordinates = ({ latitude, longitude }: Coordinates) =>
  [latitude, longitude].map((value) => (Number.isInteger(value) ? value.toFixed(1) : value)).join(", ");

/** Coordinates, alone or in brackets after a name: how a place is written when no words single it out. */
export function readPoint(text: string): Place | undefined {
  const [, name, bracketed] = (!hasLink(text) && /^(.+) \(([^()]+)\)$/.exec(text)) || [];
  const point = readCoordinates(bracketed ?? text);
  return point && { name: name ? text : writeCoordinates(point), kind: "point", ...point };
}

const linkStart = /\b(?:https?:\/\/|geo:|www\.|maps\.\w+\.|\w+\.(?:com|org|gl)\/)/i;

const latitude = String.raw`(?<latitude>-?\d{1,2}\.\d+)`;
const longitude = String.raw`(?<longitude>-?\d{1,3}\.\d+)`;
const pair = String.raw`${latitude}[,~_:]\s*${longitude}`;

/** Where a route ends, then a pin: the points that someone chose. A leading `.*` finds the last of several. */
const chosenPoints = [
  String.raw`[?&](?:destination|daddr|to)=(?:ll\.)?${pair}`,
  `[?&]route=.*;${pair}`,
  `/dir/[^@?]*/${pair}/?(?:[@?]|$)`,
  `/dir/.*!1d${longitude}!2d${latitude}`,
  `.*!3d${latitude}!4d${longitude}`,
  `[?&]m?lat=${latitude}.*&m?(?:lon|lng)=${longitude}`,
  `[?&]m?(?:lon|lng)=${longitude}.*&m?lat=${latitude}`,
  String.raw`[?&](?:q|query|coordinate|sp)=(?:loc:|point\.)?\s*${pair}`,
  `(?:/place/|/search/|/l/|latlon:)${pair}`,
];

/** The middle of the map. On a route, that is only somewhere along the way. */
const viewedPoints = [
  String.raw`(?:geo:\s*|@|[?&](?:ll|center|cp|map)=)${pair}`,
  String.raw`#(?:map=)?[\d.]+/${latitude}/${longitude}`,
];

const route = /\/dir(?:ections)?\b|[?&]daddr=/;

export const hasLink = (text: string) => linkStart.test(text);

/** The point in a `geo:` address, or in a link from Google, Apple, Waze, OpenStreetMap, Bing or HERE. */
function pointInLink(text: string): Coordinates | undefined {
  const link = text
    .replaceAll("+", " ")
    .replace(/%([2-7][\da-f])/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
  const point = [...chosenPoints, ...(route.test(link) ? [] : viewedPoints)]
    .map((pattern) => new RegExp(pattern, "i").exec(link)?.groups)
    .find(Boolean);
  return point && { latitude: Number(point.latitude), longitude: Number(point.longitude) };
}
