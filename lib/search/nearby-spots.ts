import { getTableColumns, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import type { Need } from "@/lib/availability/need";
import { type Coordinates, project } from "@/lib/core/geo";
import type { SpotFeature, SpotType } from "@/lib/core/spot";
import { alwaysOpen, type WeekMask } from "@/lib/core/weekly-hours";
import type { PublicSpotRow } from "@/lib/listings/public-spot";
import { spots } from "@/lib/listings/tables";
import { type Database, executePrepared } from "@/lib/platform/database";
import type { RateCeilings } from "./rate-ceilings";

export interface Area {
  centre: Coordinates;
  radiusKm: number;
}

/** The part of a driver's filters that the database applies. */
export interface Sieve {
  types?: SpotType[];
  features?: SpotFeature[];
  heightCm?: number;
  rateCeilings?: RateCeilings;
}

export interface Scan {
  area: Area;
  need: Need;
  sieve?: Sieve;
  askAboutHours?: boolean;
}

export interface NearbySpot {
  spot: PublicSpotRow;
  distanceM: number;
  availableSpaces: number;
  /** The answer of `hasSpotsOpenInPart`, if the scan was asked for it. */
  othersOpenInPart?: boolean | null;
}

type Row = Omit<PublicSpotRow, "weeklyHours"> & { weeklyHours: WeekMask | null } & Omit<NearbySpot, "spot">;

const { ownerId, reference, status, position, createdAt, updatedAt, weeklyHours, ...publicColumns } =
  getTableColumns(spots);

// Written out once: the query builder took longer over this list than PostgreSQL over the search.
const spotColumns = sql.raw(
  Object.keys(publicColumns)
    .map((name) => `(spot).${toSnakeCase(name)} as "${name}"`)
    // Most spots never close, and their 672 ones would be half of the answer.
    .concat(`nullif((spot).weekly_hours, ~0::bit(672)) as "weeklyHours"`)
    .join(", "),
);

const nearbySpot = (row: Row): NearbySpot => ({
  spot: Object.assign(row, { weeklyHours: row.weeklyHours ?? alwaysOpen }),
  distanceM: row.distanceM,
  availableSpaces: row.availableSpaces,
  othersOpenInPart: row.othersOpenInPart,
});

function originOf({ centre }: Area) {
  const { x, y } = project(centre);
  return sql`${`(${x},${y})`}::point`;
}

export const areaArguments = (area: Area) => sql`${originOf(area)}, ${area.radiusKm * 1000}`;

function sieveArguments({ types, features, heightCm, rateCeilings }: Sieve = {}) {
  const values = [types, features, heightCm, rateCeilings].map((value) => sql.param(value ?? null));
  return sql.join(values, sql`, `);
}

/** At least `wanted` free spots beyond `fromM` metres if the area has them, with all their ties in distance. */
export async function nearestOfferedSpots(
  db: Database,
  { area, need, sieve, askAboutHours = false, fromM, wanted }: Scan & { fromM: number; wanted: number },
): Promise<NearbySpot[]> {
  const rows = await executePrepared<Row>(
    db,
    sql`
    select ${spotColumns}, distance_m as "distanceM", available_spaces as "availableSpaces",
      others_open_in_part as "othersOpenInPart"
    from nearest_offered_spots(
      ${areaArguments(area)}, ${fromM}, ${wanted},
      ${need.period}, ${need.hours}, ${need.noticeMinutes}, ${sieveArguments(sieve)}, ${askAboutHours}
    )`,
  );
  return rows.map(nearbySpot);
}

/** Those of a text search's candidates that are in the area and free. */
export async function offeredAmong(
  db: Database,
  { area, need, sieve, ids }: Scan & { ids: string[] },
): Promise<NearbySpot[]> {
  const rows = await executePrepared<Row>(
    db,
    sql`
    select ${spotColumns}, round(position <-> ${originOf(area)})::integer as "distanceM",
      free_spaces(id, spaces, ${need.period}) as "availableSpaces"
    from spots spot
    where id = any(${sql.param(ids)}::text[]) and position <-> ${originOf(area)} <= ${area.radiusKm * 1000}
      and is_offered(spot, ${need.period}, ${need.hours}, ${need.noticeMinutes})
      and passes_filters(spot, ${sieveArguments(sieve)})`,
  );
  return rows.map(nearbySpot);
}

export async function hasSpotsOpenInPart(db: Database, area: Area, need: Need): Promise<boolean> {
  const { rows } = await db.execute<{ found: boolean }>(
    sql`select has_spots_open_in_part(${areaArguments(area)}, ${need.hours}) as found`,
  );
  return rows[0]?.found === true;
}
