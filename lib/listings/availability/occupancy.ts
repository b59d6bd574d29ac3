import { inArray, sql } from "drizzle-orm";
import { AppError } from "@/lib/core/app-error";
import { dayMs } from "@/lib/core/brussels-time";
import type { Period } from "@/lib/core/stay";
import { multirangeLiteral } from "@/lib/platform/columns";
import type { Platform } from "@/lib/platform/context";
import { type Database, executePrepared, violatedConstraint } from "@/lib/platform/database";
import { occupancies } from "./tables";

/**
 * Gives a booking exactly these periods, of one space each. The database refuses time for which none is left,
 * whoever races. Only a change locks the spot, until the caller's transaction ends.
 */
export async function setPeriods(
  db: Database,
  { id, spotId }: { id: string; spotId: string },
  periods: Period[],
): Promise<void> {
  const wanted = sql`select unnest(${multirangeLiteral(periods)}::tstzmultirange)`;
  const held = sql`select during from occupancies where booking_id = ${id}`;
  try {
    // Under a savepoint, so that the caller's transaction can go on after an error.
    await db.transaction(async (tx) => {
      // Adding comes first: time that the booking keeps is never let go, even where a closure lies over it.
      await tx.execute(sql`
        insert into occupancies (spot_id, booking_id, kind, during)
        select ${spotId}, ${id}, 'booking', period from (${wanted} except ${held}) as added (period)`);
      await tx.execute(sql`delete from occupancies where booking_id = ${id} and during not in (${wanted})`);
    });
  } catch (error) {
    if (violatedConstraint(error) === "occupancy_within_capacity")
      throw new AppError("spot_unavailable", "taken");
    throw error;
  }
}

/** A period in milliseconds since 1970. A calendar compares thousands, which would be slow as dates. */
export interface PeriodMs {
  startMs: number;
  endMs: number;
}

const fullStatement = sql`
  select id, date_part('epoch', lower(during)) * 1000 as "startMs", date_part('epoch', upper(during)) * 1000 as "endMs"
  from spots, unnest(full_during * (${sql.placeholder("within")}::tstzmultirange - ${sql.placeholder("held")}::tstzmultirange)) as during
  where id = any(${sql.placeholder("ids")}::text[])`;

/** When, within a period, each of some spots is closed or has no space left, apart from what the reader holds herself. */
export async function readFullPeriods(
  db: Database,
  ids: string[],
  within: Period,
  held: Period[] = [],
): Promise<(id: string) => PeriodMs[]> {
  const values = { ids, within: multirangeLiteral([within]), held: multirangeLiteral(held) };
  const rows = await executePrepared<PeriodMs & { id: string }>(db, fullStatement, values);
  return (id) => rows.filter((row) => row.id === id);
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
