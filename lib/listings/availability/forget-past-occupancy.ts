import { inArray, sql } from "drizzle-orm";
import { dayMs } from "@/lib/core/brussels-time";
import type { Platform } from "@/lib/platform/context";
import { occupancies } from "./tables";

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
