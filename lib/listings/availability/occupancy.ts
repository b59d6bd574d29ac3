import { and, eq, inArray, notInArray, sql } from "drizzle-orm";
import { AppError } from "@/lib/core/app-error";
import { dayMs } from "@/lib/core/brussels-time";
import type { Period } from "@/lib/core/stay";
import { rangeLiteral } from "@/lib/platform/columns";
import type { Platform } from "@/lib/platform/context";
import { type Database, violatedConstraint } from "@/lib/platform/database";
import { occupancies } from "./tables";

/**
 * Gives a booking exactly these periods, of one space each. The database refuses time for which none is left,
 * whoever races, and a change locks the spot until the caller's transaction ends.
 */
export async function setPeriods(
  db: Database,
  { id, spotId }: { id: string; spotId: string },
  periods: Period[],
): Promise<void> {
  const wanted = sql`(select range_agg(period) from unnest(${sql.param(periods.map(rangeLiteral))}::tstzrange[]) period)`;
  // Confirming a hold changes no period, and so need not wait for the spot's lock.
  const { rows: unchanged } = await db.execute(sql`
    select from occupancies where booking_id = ${id} having range_agg(during) is not distinct from ${wanted}`);
  if (unchanged.length > 0) return;
  try {
    // Under a savepoint, so that the caller's transaction can go on after an error.
    await db.transaction(async (tx) => {
      // Adding comes first: time that the booking keeps is never let go, even where a closure lies over it.
      const { rows } = await tx.execute<{ id: string }>(sql`
        insert into occupancies (spot_id, booking_id, kind, during)
        select ${spotId}, ${id}, 'booking', unnest(${wanted})
        returning id`);
      const added = rows.map((row) => row.id);
      await tx
        .delete(occupancies)
        .where(and(eq(occupancies.bookingId, id), notInArray(occupancies.id, added)));
    });
  } catch (error) {
    if (violatedConstraint(error) === "occupancy_within_capacity")
      throw new AppError("spot_unavailable", "taken");
    throw error;
  }
}

const keptDays = 35;
/** Each deletion locks its spot until the statement ends, so batches stay small. */
const batchSize = 200;

/** Keeps each spot's summary of full periods short. A booking keeps its own dates. */
export async function erasePastOccupancy({ db, clock }: Pick<Platform, "db" | "clock">): Promise<void> {
  const cutoff = new Date(clock.now().getTime() - keptDays * dayMs);
  const past = await db
    .select({ id: occupancies.id })
    .from(occupancies)
    .where(sql`upper(${occupancies.during}) < ${cutoff}`);
  for (let start = 0; start < past.length; start += batchSize) {
    const ids = past.slice(start, start + batchSize).map(({ id }) => id);
    await db.delete(occupancies).where(inArray(occupancies.id, ids));
  }
}
