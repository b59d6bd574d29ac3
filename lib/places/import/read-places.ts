import { OperatorError } from "@/lib/platform/operator-error";
import { speaksOfTotals } from "@/lib/platform/spreadsheet/converted-text";
import type { Bytes } from "@/lib/platform/spreadsheet/read-records";
import { readTable } from "@/lib/platform/spreadsheet/read-table";
import { bestAddresses } from "./best-address";
import type { PlaceCollector } from "./collect-places";
import { type Boardings, fault, type PlaceFormat, type Skipped, tidyName } from "./format";
import { geonamesPostcodes, geonamesText } from "./geonames";
import { irailBoardings, irailStations } from "./irail";
import { namedPoints } from "./named-points";

export interface PlacesReport {
  format: string;
  rowsUsed: number;
  places: number;
  skipped: (Skipped & { count: number; firstRows: number[] })[];
}

export interface PlacesFile {
  report: PlacesReport;
  collected: PlaceCollector;
  boardings: Boardings[];
}

const formats = [bestAddresses, irailBoardings, irailStations, geonamesPostcodes, ...namedPoints];
const shape = { knownColumns: formats.flatMap(({ columns }) => columns), headerless: geonamesText };
const overflow = fault(
  "the row has more cells than the file has columns: put quotes around a value with a comma",
);
const totals = fault("it looks like a row of totals");

export interface Reading {
  collected: PlaceCollector;
  /** For rows of a plain file that give none. */
  kind?: string;
  /** The only format that will do. */
  expected?: PlaceFormat;
}

/** Reads a file of open data to its end, and saves nothing. */
export async function readPlaces(file: Bytes, { collected, kind, expected }: Reading): Promise<PlacesFile> {
  const { columns, rows } = await readTable(file, shape);
  const format = recognise(columns, expected);
  const boardings = new Map<string, Boardings>();
  const skipped = new Map<string, PlacesReport["skipped"][number]>();
  let rowsUsed = 0;
  // Without a header, only its rows tell GeoNames' file from any other text.
  let isRecognised = columns !== geonamesText.columns;

  function keep(read: ReturnType<PlaceFormat["read"]>): Skipped | undefined {
    if ("skipped" in read) return read;
    if (Array.isArray(read)) return collected.addPlaces(read);
    if ("streetKey" in read) return collected.addAddress(read);
    boardings.set(read.name, read);
    return undefined;
  }

  for await (const row of rows) {
    isRecognised ||= /^be$/i.test(row.cell("country_code"));
    const refusal = row.overflows ? overflow : keep(format.read(row, kind));
    if (!refusal) {
      rowsUsed++;
      continue;
    }
    const why = refusal.fault && speaksOfTotals(row.label) ? totals : refusal;
    const entry = skipped.get(why.skipped) ?? { ...why, count: 0, firstRows: [] };
    if (entry.count++ < 5) entry.firstRows.push(row.number);
    skipped.set(why.skipped, entry);
  }

  if (!isRecognised) throw unknownFormat(expected);
  const report = { format: format.name, rowsUsed, places: collected.count(), skipped: [...skipped.values()] };
  return { report, collected, boardings: [...boardings.values()] };
}

function recognise(columns: string[], expected: PlaceFormat | undefined): PlaceFormat {
  const missing = (format: PlaceFormat) => format.columns.filter((column) => !columns.includes(column));
  const closest = expected ?? formats.reduce((a, b) => (missing(b).length < missing(a).length ? b : a));
  if (missing(closest).length === 0) return closest;
  if (columns === geonamesText.columns) throw unknownFormat(expected);
  const found = tidyName(columns.filter(Boolean).slice(0, 20).join(", "));
  throw unknownFormat(expected, ` Its header has ${found}, and lacks ${missing(closest).join(", ")}.`);
}

const unknownFormat = (expected: PlaceFormat | undefined, found = "") =>
  new OperatorError(
    expected
      ? `This is not a file of ${expected.name}.${found}`
      : `This is not a file of places.${found} Give a workbook or a CSV file with the columns name, lat and lng, or a file of iRail, GeoNames or BeST Address as published.`,
  );
