import { type Coordinates, isAroundBelgium } from "@/lib/core/geo";
import { Refusal } from "@/lib/core/refusal";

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

/** Reads "50.8357, 4.3365", also with decimal commas or in minutes. Refuses a point that is not in Belgium. */
export function readCoordinates(text: string): Coordinates | undefined {
  const [, first, second] = pair.exec(withDecimalDegrees(text)) ?? [];
  // "50,8357" is one number, and "12 14" is no point either.
  if (!first || !second || !/[.,]/.test(first + second)) return undefined;
  const [latitude, longitude] = [numberOf(first), numberOf(second)];
  if (isAroundBelgium({ latitude, longitude })) return { latitude, longitude };
  const swapped = { latitude: longitude, longitude: latitude };
  if (!isAroundBelgium(swapped))
    throw new Refusal("place_not_found", "point_abroad", { field: "destination" });
  const point = writeCoordinates(swapped);
  throw new Refusal("place_not_found", "point_swapped", {
    field: "destination",
    params: { point },
    suggestions: [point],
  });
}

export const writeCoordinates = ({ latitude, longitude }: Coordinates) =>
  [latitude, longitude].map((value) => (Number.isInteger(value) ? value.toFixed(1) : value)).join(", ");
