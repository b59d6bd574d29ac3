import type { Coordinates } from "@/lib/core/geo";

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
export function pointInLink(text: string): Coordinates | undefined {
  const link = text
    .replaceAll("+", " ")
    .replace(/%([2-7][\da-f])/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
  const point = [...chosenPoints, ...(route.test(link) ? [] : viewedPoints)]
    .map((pattern) => new RegExp(pattern, "i").exec(link)?.groups)
    .find(Boolean);
  return point && { latitude: Number(point.latitude), longitude: Number(point.longitude) };
}
