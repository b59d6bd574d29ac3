import { and, eq, ne, sql } from "drizzle-orm";
import { type Coordinates, distanceM, project } from "@/lib/core/geo";
import type { Cents } from "@/lib/core/money";
import { spots } from "@/lib/listings/tables";
import type { Database } from "@/lib/platform/database";

const neighbours = { most: 15, least: 3, withinM: 3000 };

/** The median day price of the nearest other spots, where there are enough to say. */
export async function typicalDayPrice(
  { db }: { db: Database },
  spot: Coordinates & { id: string },
): Promise<Cents | undefined> {
  const { x, y } = project(spot);
  const nearest = await db
    .select({ price: spots.dayPrice, latitude: spots.latitude, longitude: spots.longitude })
    .from(spots)
    .where(and(eq(spots.status, "published"), ne(spots.id, spot.id)))
    .orderBy(sql`${spots.position} <-> point(${x}, ${y})`)
    .limit(neighbours.most);
  const prices = nearest
    .filter((other) => distanceM(other, spot) <= neighbours.withinM)
    .map(({ price }) => price)
    .sort((a, b) => a - b);
  return prices.length >= neighbours.least ? prices[Math.floor(prices.length / 2)] : undefined;
}
