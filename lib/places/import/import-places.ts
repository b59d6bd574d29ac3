import { randomUUID } from "node:crypto";
import { eq, sql } from "drizzle-orm";
import type { Database } from "@/lib/platform/database";
import { OperatorError } from "@/lib/platform/operator-error";
import { enqueue } from "@/lib/platform/queue";
import { speaksOfTotals } from "@/lib/platform/spreadsheet/converted-text";
import type { Bytes } from "@/lib/platform/spreadsheet/read-records";
import { readTable } from "@/lib/platform/spreadsheet/read-table";
import type { PlacesContext } from "../gazetteer";
import { allNames, type KnownPlace, searchWordsOf, stationImportance } from "../place";
import { knownPlace, places, placesRevision, stationBoardings } from "../tables";
import { updatePlaceIndexJob } from "../update-place-index";
import { bestAddresses } from "./best-address";
import { type Boardings, fault, nameKey, type PlaceFormat, type Skipped, tidyName } from "./format";
import { geonamesPostcodes, geonamesText } from "./geonames";
import { irailBoardings, irailStations } from "./irail";
import { namedPoints } from "./named-points";

interface PlacesImport {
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

const maxPending = 5000;
const placesPerStatement = 1000;

/**
 * Saves one file's places in bounded memory. Rows with one id become one place at their mean point,
 * however far apart in the file they stand. What an earlier import wrote under that id is replaced.
 */
function createPlaceWriter(db: Database) {
  const importId = randomUUID();
  const pending = new Map<string, { place: KnownPlace; rows: number }>();

  async function flush() {
    const all = [...pending.values()];
    pending.clear();
    while (all.length > 0) {
      const records = all.splice(0, placesPerStatement).map(({ place, rows }) => ({
        ...place,
        latitude: Number(place.latitude.toFixed(6)),
        longitude: Number(place.longitude.toFixed(6)),
        search_text: searchWordsOf(place).join(" "),
        row_count: rows,
        import_id: importId,
      }));
      await upsert(db, records);
    }
  }

  return {
    importId,
    flush,
    async add(place: KnownPlace) {
      const seen = pending.get(place.id);
      if (seen) {
        seen.rows++;
        seen.place.latitude += (place.latitude - seen.place.latitude) / seen.rows;
        seen.place.longitude += (place.longitude - seen.place.longitude) / seen.rows;
        return;
      }
      if (pending.size >= maxPending) await flush();
      pending.set(place.id, { place, rows: 1 });
    },
  };
}

const earlierRows = "(case when places.import_id = excluded.import_id then places.row_count else 0 end)";

const mean = (column: string) =>
  sql.raw(`round(((places.${column} * ${earlierRows} + excluded.${column} * excluded.row_count)
    / (${earlierRows} + excluded.row_count))::numeric, 6)`);

function upsert(db: Database, records: object[]) {
  return db.execute(sql`
    insert into places select * from jsonb_populate_recordset(null::places, ${JSON.stringify(records)}::jsonb)
    on conflict (id) do update set
      kind = excluded.kind, names = excluded.names, aliases = excluded.aliases, importance = excluded.importance,
      postcode = excluded.postcode, municipality = excluded.municipality, search_text = excluded.search_text,
      latitude = ${mean("latitude")}, longitude = ${mean("longitude")},
      row_count = ${sql.raw(earlierRows)} + excluded.row_count, import_id = excluded.import_id
  `);
}

async function saveBoardings(db: Database, boardings: Boardings): Promise<void> {
  await db
    .insert(stationBoardings)
    .values(boardings)
    .onConflictDoUpdate({ target: stationBoardings.name, set: boardings });
}

/**
 * Gives stations the importance of their passenger counts, whichever file came first. The counts file
 * puts some rows under a neighbour's id, so the railway's own name for the station decides where it can.
 */
async function rankStations(db: Database): Promise<void> {
  const stations = await db.select(knownPlace).from(places).where(eq(places.kind, "station"));
  const byName = new Map(
    stations.flatMap((station) => allNames(station).map((name) => [nameKey(name), station.id])),
  );
  const counts = await db.select().from(stationBoardings);
  const ranks = [
    ...counts.filter(({ name }) => !byName.has(name)).map((count) => [count.stationId, count] as const),
    ...counts.flatMap((count) => (byName.has(count.name) ? [[byName.get(count.name), count] as const] : [])),
  ].map(([id, { weekdayBoardings }]) => [id, stationImportance(weekdayBoardings)]);
  await db.execute(sql`
    update places set importance = ranks.value::float8
    from jsonb_each_text(${JSON.stringify(Object.fromEntries(ranks))}::jsonb) ranks where ranks.key = places.id
  `);
}
