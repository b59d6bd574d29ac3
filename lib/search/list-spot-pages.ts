import { asc, eq } from "drizzle-orm";
import { spots } from "@/lib/listings/tables";
import type { Platform } from "@/lib/platform/context";

/** In four languages, this stays under the 50,000 addresses that one sitemap may hold. */
const spotsPerPart = 10_000;

const isPublished = eq(spots.status, "published");

export async function countSpotParts({ db }: Pick<Platform, "db">): Promise<number> {
  return Math.ceil((await db.$count(spots, isPublished)) / spotsPerPart);
}

/** One part, from 1, of all published spots: enough of each to write its address. */
export function listSpotPages({ db }: Pick<Platform, "db">, { part }: { part: number }) {
  return db
    .select({ id: spots.id, name: spots.name, updatedAt: spots.updatedAt })
    .from(spots)
    .where(isPublished)
    .orderBy(asc(spots.id))
    .limit(spotsPerPart)
    .offset((part - 1) * spotsPerPart);
}
