import type { Database } from "@/lib/platform/database";
import type { Bytes } from "@/lib/platform/spreadsheet/read-records";
import type { PlacesContext } from "../gazetteer";
import { withPlaceCollector } from "./collect-places";
import type { OnProgress } from "./open-file";
import { type PlacesReport, readPlaces } from "./read-places";
import { changePlaces, savePlaces } from "./save-places";

interface PlacesImport {
  file: Bytes;
  /** For rows of a plain CSV file that give none. */
  kind?: string;
  onSaved?: OnProgress;
}

/** Adds a file of open data to the built-in places, whole or not at all. Importing it again changes nothing. */
export function importPlaces(
  context: PlacesContext & { db: Database },
  { file, kind, onSaved }: PlacesImport,
): Promise<PlacesReport> {
  return withPlaceCollector(async (collected) => {
    const read = await readPlaces(file, { collected, kind });
    if (read.report.rowsUsed > 0) await changePlaces(context, (tx) => savePlaces(tx, read, { onSaved }));
    return read.report;
  });
}
