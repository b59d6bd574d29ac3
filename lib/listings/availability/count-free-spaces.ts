import { and, eq, sql } from "drizzle-orm";
import type { Period } from "@/lib/core/stay";
import { rangeLiteral } from "@/lib/platform/columns";
import type { Platform } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { spots } from "../tables";
import { needOf } from "./need";

/** The spaces that a spot can offer for the whole period: none if it is unpublished, closed or full. */
export async function countFreeSpaces(
  { db, clock }: Pick<Platform, "db" | "clock">,
  { spotId, period }: { spotId: string; period: Period },
): Promise<number> {
  const need = needOf(period, clock.now());
  const [spot] = await db
    .select({ free: sql<number>`free_spaces(spots, ${need.period})` })
    .from(spots)
    .where(
      and(eq(spots.id, spotId), sql`is_offered(spots, ${need.period}, ${need.hours}, ${need.noticeMinutes})`),
    );
  return spot?.free ?? 0;
}

/** Whether bookings take every space at some moment of the period. */
export async function isFullyBooked(db: Database, spotId: string, period: Period): Promise<boolean> {
  const within = sql`${rangeLiteral(period)}::tstzrange`;
  const isFull = sql`exists (select from booked_levels(${spotId}, ${within})
    where taken >= ${spots.spaces} and during && ${within})`;
  return (await db.$count(spots, and(eq(spots.id, spotId), isFull))) > 0;
}
