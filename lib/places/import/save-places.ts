import { randomUUID } from "node:crypto";
import { eq, sql } from "drizzle-orm";
import type { Database } from "@/lib/platform/database";
import { enqueue } from "@/lib/platform/queue";
import type { PlacesContext } from "../gazetteer";
import { packHouses } from "../house-numbers";
import { allNames, searchWordsOf, stationImportance } from "../place";
import { knownPlace, places, placesRevision, stationBoardings } from "../tables";
import { updatePlaceIndexJob } from "../update-place-index";
import type { CollectedPlace } from "./collect-places";
import { nameKey } from "./format";
import type { OnProgress } from "./open-file";
import type { PlacesFile } from "./read-places";

/** Makes a change in one transaction, with all that is derived from the places. Searches go on meanwhile. */
export async function changePlaces<Result>(
  { db, gazetteer }: PlacesContext & { db: Database },
  change: (tx: Database) => Promise<Result>,
): Promise<Result> {
  const result = await db.transaction(async (tx) => {
    // First, because its row is also the lock that makes a second import wait.
    const revision = randomUUID();
    await tx
      .insert(placesRevision)
      .values({ revision })
      .onConflictDoUpdate({ target: placesRevision.onlyRow, set: { revision } });
    const changed = await change(tx);
    await rankStations(tx);
    await tx.execute(sql`select summarise_places()`);
    await enqueue(tx, updatePlaceIndexJob, {}, { key: updatePlaceIndexJob.name });
    return changed;
  });
  gazetteer.refresh();
  return result;
}

/** Small enough that a statement's text dies young, which keeps the heap small. */
const placesPerStatement = 100;

/** Replaces what an earlier import wrote under the same ids. `source` names the publisher's file. */
export async function savePlaces(
  tx: Database,
  { collected, boardings }: PlacesFile,
  { source, onSaved }: { source?: string; onSaved?: OnProgress },
): Promise<void> {
  const batch: CollectedPlace[] = [];
  let saved = 0;
  for (const place of collected.places()) {
    batch.push(place);
    if (++saved % placesPerStatement > 0 && saved < collected.count()) continue;
    await upsertPlaces(tx, batch, source);
    await replaceHouses(tx, batch.splice(0));
    onSaved?.(saved, collected.count());
  }
  for (const count of boardings)
    await tx
      .insert(stationBoardings)
      .values(count)
      .onConflictDoUpdate({ target: stationBoardings.name, set: count });
}

const described = [...Object.keys(knownPlace).filter((column) => column !== "id"), "search_text"];
const columnsOf = (prefix: string) => sql.raw(described.map((column) => prefix + column).join(", "));
const newSource = sql`coalesce(excluded.source, places.source)`;

/**
 * A row that is the same is left alone, as most are from one month to the next. So is a town or postcode
 * that a higher-ranking file has given: GeoNames' point stays when BeST names the same village.
 */
function upsertPlaces(tx: Database, batch: CollectedPlace[], source: string | undefined) {
  const records = batch.map(({ place }) => ({
    ...place,
    search_text: searchWordsOf(place).join(" "),
    source,
  }));
  return tx.execute(sql`
    insert into places select * from jsonb_populate_recordset(null::places, ${JSON.stringify(records)}::jsonb)
    on conflict (id) do update set (${columnsOf("")}, source) = (${columnsOf("excluded.")}, ${newSource})
    where (${columnsOf("places.")}, places.source) is distinct from (${columnsOf("excluded.")}, ${newSource})
      and (places.kind not in ('town', 'postcode') or excluded.postcode is null or excluded.importance >= places.importance)
  `);
}

/** A street whose rows have no numbers keeps those that it had. */
async function replaceHouses(tx: Database, batch: CollectedPlace[]): Promise<void> {
  const packed = batch.flatMap(({ place, houses }) =>
    houses.length > 0 ? [[place.id, packHouses(houses)]] : [],
  );
  if (packed.length === 0) return;
  await tx.execute(sql`
    insert into street_houses select * from jsonb_each_text(${JSON.stringify(Object.fromEntries(packed))}::jsonb)
    on conflict (street_id) do update set houses = excluded.houses where street_houses.houses <> excluded.houses
  `);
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
