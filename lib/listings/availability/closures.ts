import { and, eq, inArray, sql } from "drizzle-orm";
import type { Period } from "@/lib/core/stay";
import { rangeLiteral } from "@/lib/platform/columns";
import type { Database } from "@/lib/platform/database";
import { spots } from "../tables";
import { occupancies } from "./tables";

export type Closure = Pick<typeof occupancies.$inferSelect, "id" | "spotId" | "during">;

export const overlaps = (period: Period) => sql`${occupancies.during} && ${rangeLiteral(period)}::tstzrange`;

/** Earliest first. */
export function listClosures(db: Database, spotIds: string[], period: Period): Promise<Closure[]> {
  return db
    .select({ id: occupancies.id, spotId: occupancies.spotId, during: occupancies.during })
    .from(occupancies)
    .where(and(inArray(occupancies.spotId, spotIds), eq(occupancies.kind, "closure"), overlaps(period)))
    .orderBy(occupancies.during);
}

/**
 * Closes or reopens a period. Closures that touch become one, and reopening the middle of one leaves
 * two. Bookings stay as they are; once this returns, no new one can enter a closed period.
 */
export async function setClosed(
  db: Database,
  spotId: string,
  period: Period,
  closed: boolean,
): Promise<void> {
  const range = sql`${rangeLiteral(period)}::tstzrange`;
  await db.transaction(async (tx) => {
    await tx.select({ id: spots.id }).from(spots).where(eq(spots.id, spotId)).for("no key update");
    await tx.execute(sql`
      with touched as (
        delete from occupancies
        where spot_id = ${spotId} and kind = 'closure' and (during && ${range} or during -|- ${range})
        returning during
      )
      insert into occupancies (spot_id, kind, during)
      select ${spotId}, 'closure', unnest(periods ${closed ? sql`+` : sql`-`} multirange(${range}))
      from (select coalesce(range_agg(during), '{}') as periods from touched) as so_far`);
  });
}
