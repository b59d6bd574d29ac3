import { createHash } from "node:crypto";
import { type Coordinates, isAroundBelgium } from "@/lib/core/geo";
import type { Language } from "@/lib/core/language";
import type { TableRow } from "@/lib/platform/spreadsheet/read-table";
import type { KnownPlace, Names } from "../place";
import { plainWords } from "../text/words";

/** A station's passengers. */
export interface Boardings {
  name: string;
  stationId: string;
  weekdayBoardings: number;
}

/** One of a street's many rows. */
export interface Address extends Coordinates {
  /** The same for all rows of the street. */
  streetKey: string;
  /** As `houseKey` writes it. */
  houseNumber: string | undefined;
  /** The street and the areas that it lies in. Asked only until one row has given them. */
  readPlaces(): { street: KnownPlace; areas: KnownPlace[] } | Skipped;
}

/** Why a row gives no place. A fault is worth telling the operator about; the others are by design. */
export interface Skipped {
  skipped: string;
  fault: boolean;
}

export interface PlaceFormat {
  name: string;
  /** The headings by which a file is recognised. */
  columns: string[];
  read(row: TableRow, defaultKind: string | undefined): KnownPlace[] | Address | Boardings | Skipped;
}

const maxNameLength = 120;

export const fault = (reason: string): Skipped => ({ skipped: reason, fault: true });

/** Stable, so that importing a file again updates its places. */
export const idOf = (...key: string[]) =>
  createHash("sha1").update(key.join("\n")).digest().toString("base64url", 0, 12);

export const tidyName = (name: string) =>
  name
    .normalize("NFC")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();

/** Undefined if there is no usable name in any language. */
export function namesFrom(
  local: string,
  translated: Partial<Record<Language, string>> = {},
): Names | undefined {
  const usable = Object.entries({ local, ...translated })
    .map(([language, name]) => [language, tidyName(name)] as const)
    .filter(([, name]) => name.length <= maxNameLength && /\p{L}/u.test(name));
  const first = usable[0]?.[1];
  return first ? { ...Object.fromEntries(usable), local: first } : undefined;
}

export const noName = fault(`the name is missing, has no letters or is over ${maxNameLength} characters`);

export const nameKey = (name: string) => plainWords(name).join("");

/** The same in every publisher's file, so that a town is stored once. */
export const areaId = (kind: "town" | "postcode", postcode: string, names: Names) =>
  idOf(kind, postcode, nameKey(names.local));

/** For a name in which every word has a capital: Noville-Sur-Mehaigne. */
export const withSmallParticles = (name: string) =>
  name.replace(/(?<=-)(Aan|Aux?|Bij|De[ns]?|Devant|Du|E[nt]|La|Le[sz]?|Op|Sous|Sur)(?=-)/g, (word) =>
    word.toLowerCase(),
  );

export function pointFrom(
  row: TableRow,
  latitudeColumn: string,
  longitudeColumn: string,
): Coordinates | Skipped {
  const [latitude = Number.NaN, longitude = Number.NaN] = [latitudeColumn, longitudeColumn].map((column) =>
    Number(
      row
        .cell(column)
        .replace(/ ?°? ?[NE]?$/, "")
        .replace(",", ".") || Number.NaN,
    ),
  );
  const columns = `${latitudeColumn} and ${longitudeColumn}`;
  if (isAroundBelgium({ latitude, longitude })) return { latitude, longitude };
  if (Number.isNaN(latitude + longitude))
    return fault(`${columns} must be numbers, such as 50.8357 and 4.3365`);
  if (isAroundBelgium({ latitude: longitude, longitude: latitude })) return fault(`${columns} are swapped`);
  // A spreadsheet set to Belgium takes the dot in 50.8357 for a thousands mark, and saves 508.357.
  if (Math.abs(latitude) > 90 || Math.abs(longitude) > 180)
    return fault(
      `${columns} must be degrees, such as 50.8357: a spreadsheet may have moved the decimal mark`,
    );
  return fault(`${columns} lie outside Belgium`);
}

/** Also as a spreadsheet may have saved it: "1 000", "1.000" or "1000.0". */
export function postcodeFrom(cell: string): string | undefined {
  return /^[1-9]\d{3}$/.exec(cell.replace(/[.,]0{1,2}$/, "").replace(/[\s.,]/g, ""))?.[0];
}

export const noPostcode = fault("the postcode must have four digits");

/** A word out of a fixed few, such as a status: `Current.` is `current`. */
export const keywordOf = (cell: string) => cell.toLowerCase().replace(/\.$/, "");

/** Rows from elsewhere are expected in a file that covers several countries. */
export function abroad(cell: string): Skipped | undefined {
  const countryCode = keywordOf(cell);
  if (countryCode === "be") return undefined;
  if (!/^[a-z]{2}$/i.test(countryCode)) return fault("the country code must be two letters, such as BE");
  return { skipped: "not in Belgium", fault: false };
}
