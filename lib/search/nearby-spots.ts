import { getTableColumns, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import { type Coordinates, project } from "@/lib/core/geo";
import type { SpotFeature, SpotType } from "@/lib/core/spot";
import { alwaysOpen, type WeekMask } from "@/lib/core/weekly-hours";
import type { AvailabilityFilter } from "@/lib/listings/availability/availability-filter";
import type { PublicSpotRow } from "@/lib/listings/public-spot";
import { spots } from "@/lib/listings/tables";
import { type Database, executePrepared } from "@/lib/platform/database";

export interface Area {
  centre: Coordinates;
  radiusKm: number;
  /** Nothing that is sought lies this near, so a search may skip it. */
  emptyToKm?: number;
}

/** The part of a driver's filters that the database applies. */
export interface SqlFilters {
  types?: SpotType[];
  features?: SpotFeature[];
  /** Length, width and height, each null if not given. */
  sizesCm?: (number | null)[];
  byMonth?: boolean;
}

export interface Scan {
  area: Area;
  availability: AvailabilityFilter;
  sqlFilters?: SqlFilters;
  askAboutHours?: boolean;
}

export interface NearbySpot {
  spot: PublicSpotRow;
  distanceM: number;
  availableSpaces: number;
  /** Whether a spot in the area is open for only some of the hours, if the scan was asked. */
  othersOpenInPart?: boolean | null;
}

type Row = Omit<PublicSpotRow, "weeklyHours"> & { weeklyHours: WeekMask | null } & Omit<NearbySpot, "spot">;

const { ownerId, reference, status, position, createdAt, updatedAt, weeklyHours, ...publicColumns } =
  getTableColumns(spots);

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

function areaValues({ centre, radiusKm }: Area) {
  const { x, y } = project(centre);
  return { origin: `(${x},${y})`, radiusM: radiusKm * 1000 };
}

function scanValues({ area, availability, sqlFilters = {}, askAboutHours = false }: Scan) {
  const { types = null, features = null, sizesCm = null, byMonth = false } = sqlFilters;
  return {
    ...areaValues(area),
    ...availability,
    types,
    features,
    sizesCm,
    byMonth,
    askAboutHours,
  };
}

const given = (...names: (keyof ReturnType<typeof scanValues> | "fromM" | "wanted" | "ids")[]) =>
  sql.join(
    names.map((name) => sql.placeholder(name)),
    sql`, `,
  );
const givenAvailability = given("periods", "hours", "noticeMinutes");
const givenFilters = given("types", "features", "sizesCm", "byMonth");

// The statements are constants, because building one takes a tenth of a search's time.
const nearestStatement = sql`
  select ${spotColumns}, distance_m as "distanceM", available_spaces as "availableSpaces",
    others_open_in_part as "othersOpenInPart"
  from nearest_offered_spots(
    ${given("origin", "radiusM", "fromM", "wanted")}, ${givenAvailability}, ${givenFilters}, ${given("askAboutHours")}
  )`;

const amongStatement = sql`
  select ${spotColumns}, round(position <-> ${given("origin")}::point)::integer as "distanceM",
    free_spaces(spot, ${given("periods")}) as "availableSpaces"
  from spots spot
  where id = any(${given("ids")}::text[]) and position <-> ${given("origin")}::point <= ${given("radiusM")}
    and is_offered(spot, ${givenAvailability}) and passes_filters(spot, ${givenFilters})`;

/** At least `wanted` free spots beyond `fromM` metres if the area has them, with all their ties in distance. */
export async function nearestOfferedSpots(
  db: Database,
  scan: Scan & { fromM: number; wanted: number },
): Promise<NearbySpot[]> {
  const values = { ...scanValues(scan), fromM: scan.fromM, wanted: scan.wanted };
  return (await executePrepared<Row>(db, nearestStatement, values)).map(nearbySpot);
}

/** Those of the proposed spots that are in the area and free. */
export async function offeredAmong(db: Database, scan: Scan & { ids: string[] }): Promise<NearbySpot[]> {
  const values = { ...scanValues(scan), ids: scan.ids };
  return (await executePrepared<Row>(db, amongStatement, values)).map(nearbySpot);
}
