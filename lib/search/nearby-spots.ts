import { eq, sql } from "drizzle-orm";
import type { Need } from "@/lib/availability/need";
import { type Coordinates, project } from "@/lib/core/geo";
import { type SpotRow, spots } from "@/lib/listings/tables";
import type { Database } from "@/lib/platform/database";

export interface Area {
  centre: Coordinates;
  radiusKm: number;
}

export interface NearbySpot {
  spot: SpotRow;
  distanceM: number;
  availableSpaces: number;
}

function areaArguments({ centre, radiusKm }: Area) {
  const { x, y } = project(centre);
  return sql`point(${x}, ${y}), ${radiusKm * 1000}`;
}

/** At least `wanted` free spots beyond `fromM` metres if the area has them, with all their ties in distance. */
export function nearestOfferedSpots(
  db: Database,
  { area, need, fromM, wanted }: { area: Area; need: Need; fromM: number; wanted: number },
): Promise<NearbySpot[]> {
  return db
    .select({
      spot: spots,
      distanceM: sql<number>`distance_m`,
      availableSpaces: sql<number>`available_spaces`,
    })
    .from(
      sql`nearest_offered_spots(${areaArguments(area)}, ${fromM}, ${wanted}, ${need.period}, ${need.hours}, ${need.noticeMinutes})`,
    )
    .innerJoin(spots, eq(spots.id, sql`spot_id`));
}

export async function hasSpotsOpenInPart(db: Database, area: Area, need: Need): Promise<boolean> {
  const { rows } = await db.execute<{ found: boolean }>(
    sql`select has_spots_open_in_part(${areaArguments(area)}, ${need.hours}) as found`,
  );
  return rows[0]?.found === true;
}
