import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import type { Database } from "@/lib/platform/database";
import { OperatorError } from "@/lib/platform/operator-error";
import { enqueue } from "@/lib/platform/queue";
import { speaksOfTotals } from "@/lib/platform/spreadsheet/converted-text";
import type { Bytes } from "@/lib/platform/spreadsheet/read-records";
import { readTable } from "@/lib/platform/spreadsheet/read-table";
import type { PlacesContext } from "../gazetteer";
import { places, placesRevision } from "../tables";
import { updatePlaceIndexJob } from "../update-place-index";
import { bestAddresses } from "./best-address";
import { fault, type PlaceFormat, type Skipped, tidyName } from "./format";
import { geonamesPostcodes, geonamesText } from "./geonames";
import { irailBoardings, irailStations } from "./irail";
import { namedPoints } from "./named-points";
import { createPlaceWriter } from "./place-writer";
import { rankStations, saveBoardings } from "./rank-stations";

export interface PlacesImport {
  file: Bytes;
  /** For rows of a plain CSV file that give none. */
  kind?: string;
}

export interface PlacesReport {
  format: string;
  rowsUsed: number;
  places: number;
  skipped: (Skipped & { count: number; firstRows: number[] })[];
}

const formats = [bestAddresses, irailBoardings, irailStations, geonamesPostcodes, ...namedPoints];
const shape = { knownColumns: formats.flatMap(({ columns }) => columns), headerless: geonamesText };
const overflow = fault(
  "the row has more cells than the file has columns: put quotes around a value with a comma",
);
const totals = fault("it looks like a row of totals");

/** Adds a file of open data to the built-in places. Importing it again changes nothing. */
export async function importPlaces(
  { db, gazetteer }: PlacesContext & { db: Database },
  { file, kind }: PlacesImport,
): Promise<PlacesReport> {
  const { columns, rows } = await readTable(file, shape);
  const format = recognise(columns);
  const writer = createPlaceWriter(db);
  const skipped = new Map<string, PlacesReport["skipped"][number]>();
  let rowsUsed = 0;
  // Without a header, only its rows tell GeoNames' file from any other text.
  let isRecognised = columns !== geonamesText.columns;

  // Not one transaction: on the embedded database that would stall the site for the whole file.
  try {
    for await (const row of rows) {
      isRecognised ||= /^be$/i.test(row.cell("country_code"));
      const read = row.overflows ? overflow : format.read(row, kind);
      if ("skipped" in read) {
        const why = read.fault && speaksOfTotals(row.label) ? totals : read;
        const entry = skipped.get(why.skipped) ?? { ...why, count: 0, firstRows: [] };
        if (entry.count++ < 5) entry.firstRows.push(row.number);
        skipped.set(why.skipped, entry);
        continue;
      }
      rowsUsed++;
      if (Array.isArray(read)) for (const place of read) await writer.add(place);
      else await saveBoardings(db, read);
    }
    await writer.flush();
  } finally {
    if (rowsUsed > 0) await publish(db);
    gazetteer.refresh();
  }

  if (!isRecognised) throw unknownFormat();
  const written = await db.$count(places, eq(places.importId, writer.importId));
  return { format: format.name, rowsUsed, places: written, skipped: [...skipped.values()] };
}

function recognise(columns: string[]): PlaceFormat {
  const missing = (format: PlaceFormat) => format.columns.filter((column) => !columns.includes(column));
  const closest = formats.reduce((a, b) => (missing(b).length < missing(a).length ? b : a));
  if (missing(closest).length === 0) return closest;
  const found = tidyName(columns.filter(Boolean).slice(0, 20).join(", "));
  throw unknownFormat(`Its header has ${found}, and lacks ${missing(closest).join(", ")}. `);
}

const unknownFormat = (found = "") =>
  new OperatorError(
    `This is not a file of places. ${found}Give a workbook or a CSV file with the columns name, lat and lng, or a file of iRail, GeoNames or BeST Address as published.`,
  );

async function publish(db: Database): Promise<void> {
  await db.transaction(async (tx) => {
    await rankStations(tx);
    const revision = randomUUID();
    await tx
      .insert(placesRevision)
      .values({ revision })
      .onConflictDoUpdate({ target: placesRevision.onlyRow, set: { revision } });
    await enqueue(tx, updatePlaceIndexJob, {}, { key: updatePlaceIndexJob.name });
  });
}
