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

function filterValues({ types, features, sizesCm, byMonth = false }: SqlFilters = {}) {
  return { types: types ?? null, features: features ?? null, sizesCm: sizesCm ?? null, byMonth };
}

function scanValues({ area, availability, sqlFilters, askAboutHours = false }: Scan) {
  return { ...areaValues(area), ...availability, ...filterValues(sqlFilters), askAboutHours };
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

const distance = sql`position <-> ${given("origin")}::point`;
const isWanted = sql`${distance} <= ${given("radiusM")} and passes_filters(spot, ${givenFilters})`;

const amongStatement = sql`
  select ${spotColumns}, round(${distance})::integer as "distanceM",
    free_spaces(spot, ${given("periods")}) as "availableSpaces"
  from spots spot
  where id = any(${given("ids")}::text[]) and is_offered(spot, ${givenAvailability}) and ${isWanted}`;

const eachStatement = sql`
  select ${spotColumns}, round(${distance})::integer as "distanceM",
    free_spaces(spot, asked.periods) as "availableSpaces", asked.number::integer - 1 as index
  from unnest(
    ${given("ids")}::text[], ${given("periods")}::tstzmultirange[], ${given("hours")}::bit(672)[],
    ${given("noticeMinutes")}::integer[]
  ) with ordinality as asked (id, periods, hours, notice, number)
  join spots spot on spot.id = asked.id
  where is_offered(spot, asked.periods, asked.hours, asked.notice) and ${isWanted}`;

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

/** Asks about each spot for a time of its own. An answer has its question's place, and is missing if it is not free. */
export async function offeredEach(
  db: Database,
  { area, sqlFilters }: Pick<Scan, "area" | "sqlFilters">,
  asked: ({ id: string } & AvailabilityFilter)[],
): Promise<(NearbySpot | undefined)[]> {
  const rows = await executePrepared<Row & { index: number }>(db, eachStatement, {
    ...areaValues(area),
    ...filterValues(sqlFilters),
    ids: asked.map(({ id }) => id),
    periods: asked.map(({ periods }) => periods),
    hours: asked.map(({ hours }) => hours),
    noticeMinutes: asked.map(({ noticeMinutes }) => noticeMinutes),
  });
  const found = new Map(rows.map((row) => [row.index, nearbySpot(row)]));
  return asked.map((_, index) => found.get(index));
}
