import { randomUUID } from "node:crypto";
import { sql } from "drizzle-orm";
import type { Database } from "@/lib/platform/database";
import type { KnownPlace } from "../place";
import { searchWordsOf } from "../text/place-phrases";

const maxPending = 5000;
const placesPerStatement = 1000;

/**
 * Saves one file's places in bounded memory. Rows with one id become one place at their mean point,
 * however far apart in the file they stand. What an earlier import wrote under that id is replaced.
 */
export function createPlaceWriter(db: Database) {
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
