import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { users } from "@/lib/auth/tables";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { emailInput, parseInput } from "@/lib/core/input";
import { type SpotRow, spots } from "@/lib/listings/tables";
import type { Store } from "@/lib/platform/context";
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

export interface SpotChoice {
  actor: Actor;
  /** One id or a list. */
  spot_id?: unknown;
}

/** Shown, and changed, at once. */
export const maxChosenSpots = 50;

const choiceInput = z.object({ spot_id: z.array(z.string()).min(1).max(maxChosenSpots) });

/** Distinct and in order, and not yet known to be hers. */
export function chosenSpotIds({ actor, spot_id = [] }: SpotChoice): string[] {
  userIdOf(actor);
  return [...new Set(parseInput(choiceInput, { spot_id: [spot_id].flat() }).spot_id.map(asId))].sort();
}

/** Locks the chosen spots, all of which must be the actor's. The fixed order rules out a deadlock. */
export async function lockChosenSpots(db: Database, choice: SpotChoice): Promise<string[]> {
  const ids = chosenSpotIds(choice);
  for (const id of ids) await findOwnSpot({ db }, choice.actor, id, { lock: true });
  return ids;
}

export interface OwnerChoice {
  actor: Actor;
  /** An e-mail address. Only the operator may name one; a user works on her own spots. */
  owner?: unknown;
}

export function chosenOwner({ actor, owner }: OwnerChoice): { id: string } | { email: string } {
  if (actor.kind === "operator")
    return { email: parseInput(z.object({ owner: emailInput }), { owner }).owner };
  if (actor.kind === "user" && owner === undefined) return { id: actor.userId };
  throw new AppError("forbidden", "general");
}

/** Undefined for an owner who has no account. */
export async function findOwnerId(
  db: Database,
  owner: ReturnType<typeof chosenOwner>,
): Promise<string | undefined> {
  const [user] = await db
    .select({ id: users.id })
    .from(users)
    .where("id" in owner ? eq(users.id, owner.id) : eq(users.email, owner.email));
  return user?.id;
}

/** One change at a time for each owner, so that what was read is what gets overwritten. */
export function withOwnerLock<Result>(
  { db, clock }: Store,
  ownerId: string,
  work: (store: Store) => Promise<Result>,
): Promise<Result> {
  return db.transaction(async (tx) => {
    const [owner] = await tx.select().from(users).where(eq(users.id, ownerId)).for("no key update");
    if (!owner) throw new AppError("forbidden", "signed_out");
    return work({ db: tx, clock });
  });
}
