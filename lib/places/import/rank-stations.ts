import { eq, sql } from "drizzle-orm";
import type { Database } from "@/lib/platform/database";
import { allNames, stationImportance } from "../place";
import { knownPlace, places, stationBoardings } from "../tables";
import { type Boardings, nameKey } from "./format";

export async function saveBoardings(db: Database, boardings: Boardings): Promise<void> {
  await db
    .insert(stationBoardings)
    .values(boardings)
    .onConflictDoUpdate({ target: stationBoardings.name, set: boardings });
}

/**
 * Gives stations the importance of their passenger counts, whichever file came first. The counts file
 * puts some rows under a neighbour's id, so the railway's own name for the station decides where it can.
 */
export async function rankStations(db: Database): Promise<void> {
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
