import { getTableColumns, sql } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import { type Coordinates, project } from "@/lib/core/geo";
import type { Cents } from "@/lib/core/money";
import { weeksPerMonth } from "@/lib/core/price-stay";
import type { SpotFeature, SpotType } from "@/lib/core/spot";
import type { Stay, StayPart } from "@/lib/core/stay";
import { alwaysOpen, type WeekMask } from "@/lib/core/weekly-hours";
import type { AvailabilityFilter } from "@/lib/listings/availability/availability-filter";
import type { PublicSpotRow } from "@/lib/listings/public-spot";
import { spots } from "@/lib/listings/tables";
import { type Database, executePrepared } from "@/lib/platform/database";

export interface Area {
  centre: Coordinates;
  radiusKm: number;
}

/** The part of a driver's filters that the database applies. */
export interface SqlFilters {
  types?: SpotType[];
  features?: SpotFeature[];
  /** Length, width and height, each null if not given. */
  sizesCm?: (number | null)[];
  byMonth?: boolean;
  rateCeilings?: RateCeilings;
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
  /** The answer of `hasSpotsOpenInPart`, if the scan was asked for it. */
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

export function areaArguments(area: Area) {
  const { origin, radiusM } = areaValues(area);
  return sql`${origin}::point, ${radiusM}`;
}

function scanValues({ area, availability, sqlFilters = {}, askAboutHours = false }: Scan) {
  const { types = null, features = null, sizesCm = null, byMonth = false, rateCeilings = null } = sqlFilters;
  return {
    ...areaValues(area),
    ...availability,
    types,
    features,
    sizesCm,
    byMonth,
    rateCeilings,
    askAboutHours,
  };
}

const given = (...names: (keyof ReturnType<typeof scanValues> | "fromM" | "wanted" | "ids")[]) =>
  sql.join(
    names.map((name) => sql.placeholder(name)),
    sql`, `,
  );
const givenAvailability = given("periods", "hours", "noticeMinutes");
const givenFilters = given("types", "features", "sizesCm", "byMonth", "rateCeilings");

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

const openInPartStatement = sql`
  select id, weekly_hours as "weeklyHours", notice_minutes as "noticeMinutes"
  from spots spot
  where status = 'published' and weekly_hours <> ~0::bit(672)
    and position <@ circle(${given("origin")}::point, ${given("radiusM")})
    and (weekly_hours & ${given("hours")}::bit(672)) not in (${given("hours")}::bit(672), 0::bit(672))
    and passes_filters(spot, ${givenFilters})
  order by position <-> ${given("origin")}::point
  limit ${given("wanted")}`;

/** At least `wanted` free spots beyond `fromM` metres if the area has them, with all their ties in distance. */
export async function nearestOfferedSpots(
  db: Database,
  scan: Scan & { fromM: number; wanted: number },
): Promise<NearbySpot[]> {
  const values = { ...scanValues(scan), fromM: scan.fromM, wanted: scan.wanted };
  return (await executePrepared<Row>(db, nearestStatement, values)).map(nearbySpot);
}

/** Those of a text search's candidates that are in the area and free. */
export async function offeredAmong(db: Database, scan: Scan & { ids: string[] }): Promise<NearbySpot[]> {
  const values = { ...scanValues(scan), ids: scan.ids };
  return (await executePrepared<Row>(db, amongStatement, values)).map(nearbySpot);
}

/** The nearest spots that pass the filters and are open for some of the needed hours, but not all. */
export async function nearestOpenInPart(db: Database, scan: Scan & { wanted: number }) {
  type Hours = Pick<PublicSpotRow, "id" | "weeklyHours" | "noticeMinutes">;
  return executePrepared<Hours>(db, openInPartStatement, { ...scanValues(scan), wanted: scan.wanted });
}

export async function hasSpotsOpenInPart(
  db: Database,
  area: Area,
  availability: AvailabilityFilter,
): Promise<boolean> {
  const { rows } = await db.execute<{ found: boolean }>(
    sql`select has_spots_open_in_part(${areaArguments(area)}, ${availability.hours}::bit(672)) as found`,
  );
  return rows[0]?.found === true;
}

type RateCeilings = [day: Cents, weekend: Cents, hour: Cents, week: Cents, month: Cents];

const highestInteger = 2 ** 31 - 1;

/**
 * Lets the database skip spots that are plainly too dear, without knowing the price rule. A total
 * within `maxTotal` has a part or a week that costs at most its even share, so one of the spot's
 * rates is at or under its ceiling.
 */
export function rateCeilings(
  maxTotal: Cents,
  { stay, parts }: { stay: Stay; parts: StayPart[] },
): RateCeilings {
  const forParts = stay.monthly ? Math.ceil((maxTotal + 1) / weeksPerMonth) : maxTotal;
  const share = (count: number) => Math.min(Math.floor((forParts * count) / parts.length), highestInteger);
  const fewestHours = parts.at(-1)?.hours;
  return [
    share(1),
    parts.some(({ isWeekend }) => isWeekend) ? share(1) : 0,
    fewestHours ? Math.floor(share(1) / fewestHours) : 0,
    share(Math.min(parts.length, 7)),
    stay.monthly ? Math.min(maxTotal, highestInteger) : 0,
  ];
}
