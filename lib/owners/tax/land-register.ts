import { and, eq, inArray, isNull, sql } from "drizzle-orm";
import { z } from "zod";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { lineInput } from "@/lib/core/company";
import { flagInput, optional, parseInput, text } from "@/lib/core/input";
import { spotSecrets, spots } from "@/lib/listings/tables";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { findOwnSpot } from "../own-spots";
import { pageOf } from "../page-of";

const pageSize = 20;
const searchInput = z.object({ query: optional(text(100)).catch(undefined) });

export function listOwnProperties({ db }: Store, input: { actor: Actor; query?: unknown; page?: unknown }) {
  return listProperties(db, userIdOf(input.actor), input);
}

/** An owner's spots by address, each with its land-register number. `query` is part of a name, reference or street. */
export async function listProperties(
  db: Database,
  ownerId: string,
  input: { query?: unknown; page?: unknown },
) {
  const { query } = parseInput(searchInput, input);
  const { id, name, reference, street, postcode, city } = spots;
  const words = sql`concat_ws(' ', ${name}, ${reference}, ${street}, ${postcode}, ${city})`;
  const which = and(
    eq(spots.ownerId, ownerId),
    query ? sql`strpos(lower(${words}), lower(${query})) > 0` : undefined,
  );
  const { page, pages, limit, offset } = pageOf(input.page, await db.$count(spots, which), pageSize);
  const { houseNumber, landRegisterNumber } = spotSecrets;
  const properties = await db
    .select({ id, name, street, houseNumber, postcode, city, landRegisterNumber })
    .from(spots)
    .innerJoin(spotSecrets, eq(spotSecrets.spotId, id))
    .where(which)
    .orderBy(postcode, street, houseNumber, reference)
    .limit(limit)
    .offset(offset);
  return { properties, page, pages, query };
}

const numberInput = z.object({
  land_register_number: optional(lineInput(60).regex(/\d/)),
  same_address: optional(flagInput),
});

/**
 * An empty number takes it away. With `same_address`, her other spots at that address get it too, unless they have
 * one. Gives how many spots it was saved for.
 */
export async function setLandRegisterNumber(
  store: Store,
  input: { actor: Actor; spot_id?: unknown; land_register_number?: unknown; same_address?: unknown },
): Promise<number> {
  const { id, ownerId, street, postcode } = await findOwnSpot(store, input.actor, input.spot_id);
  const { land_register_number: landRegisterNumber = null, same_address } = parseInput(numberInput, input);
  return store.db.transaction(async (db) => {
    const [own] = await db
      .update(spotSecrets)
      .set({ landRegisterNumber })
      .where(eq(spotSecrets.spotId, id))
      .returning({ houseNumber: spotSecrets.houseNumber });
    if (!own || !same_address || !landRegisterNumber) return 1;
    const inStreet = db
      .select({ id: spots.id })
      .from(spots)
      .where(and(eq(spots.ownerId, ownerId), eq(spots.postcode, postcode), eq(spots.street, street)));
    const others = await db
      .update(spotSecrets)
      .set({ landRegisterNumber })
      .where(
        and(
          inArray(spotSecrets.spotId, inStreet),
          sql`${spotSecrets.houseNumber} is not distinct from ${own.houseNumber}`,
          isNull(spotSecrets.landRegisterNumber),
        ),
      )
      .returning({ id: spotSecrets.spotId });
    return 1 + others.length;
  });
}
