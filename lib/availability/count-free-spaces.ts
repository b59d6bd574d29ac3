import { and, eq, sql } from "drizzle-orm";
import type { Period } from "@/lib/core/stay";
import { spots } from "@/lib/listings/tables";
import type { Platform } from "@/lib/platform/context";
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
