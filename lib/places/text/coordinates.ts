import { AppError } from "@/lib/core/app-error";
import { type Coordinates, isAroundBelgium } from "@/lib/core/geo";
import { hasLink, pointInLink } from "./map-link";

const degrees = String.raw`(-?\d{1,3}(?:[.,]\d+)?)\s*°?`;
const pair = new RegExp(String.raw`^\(?\s*${degrees}\s*N?(?:\s*[,;]\s*|\s+)${degrees}\s*[EO]?\s*\)?$`, "i");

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
  const [, first, second] = pair.exec(withDecimalDegrees(text)) ?? [];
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
