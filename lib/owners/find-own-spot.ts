import { and, eq } from "drizzle-orm";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { type SpotRow, spots } from "@/lib/listings/tables";
import type { Database } from "@/lib/platform/database";

/** Text from an address may hold anything, also what PostgreSQL cannot read. */
export const asId = (given: unknown) => (typeof given === "string" && /^[\w-]+$/.test(given) ? given : "");

/**
 * The actor's own spot. Someone else's looks like one that does not exist. `lock` keeps bookings
 * and other changes off it until the transaction ends.
 */
export async function findOwnSpot(
  { db }: { db: Database },
  actor: Actor,
  id: unknown,
  { lock = false } = {},
): Promise<SpotRow> {
  const query = db
    .select()
    .from(spots)
    .where(and(eq(spots.id, asId(id)), eq(spots.ownerId, userIdOf(actor))));
  const [spot] = await (lock ? query.for("no key update") : query);
  if (!spot) throw new AppError("not_found", "general");
  return spot;
}
