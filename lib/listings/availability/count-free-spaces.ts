import { and, eq, sql } from "drizzle-orm";
import type { Period } from "@/lib/core/stay";
import { rangeLiteral } from "@/lib/platform/columns";
import type { Platform } from "@/lib/platform/context";
import { type Database, executePrepared } from "@/lib/platform/database";
import { spots } from "../tables";
import { availableDuring } from "./availability-filter";

const needed = sql`${sql.placeholder("periods")}::tstzmultirange`;
const freeStatement = sql`
  select free_spaces(spots, ${needed}) as free from spots
  where id = ${sql.placeholder("spotId")}
    and is_offered(spots, ${needed}, ${sql.placeholder("hours")}::bit(672), ${sql.placeholder("noticeMinutes")}::integer)`;

/** The spaces that a spot can offer for all of these periods: none if it is unpublished, closed or full. */
export async function countFreeSpaces(
  { db, clock }: Pick<Platform, "db" | "clock">,
  { spotId, periods }: { spotId: string; periods: Period[] },
): Promise<number> {
  const filter = availableDuring(periods, clock.now());
  const [spot] = await executePrepared<{ free: number }>(db, freeStatement, { spotId, ...filter });
  return spot?.free ?? 0;
}

/** Whether bookings take every space, or all but `spare`, at some moment of the period. */
export async function isFullyBooked(
  db: Database,
  spotId: string,
  period: Period,
  spare = 0,
): Promise<boolean> {
  const cars = sql`spaces - ${spare}::integer`;
  const isFull = sql`not isempty(periods_with_cars(id, spaces, ${cars}, ${rangeLiteral(period)}::tstzrange))`;
  return (await db.$count(spots, and(eq(spots.id, spotId), isFull))) > 0;
}
