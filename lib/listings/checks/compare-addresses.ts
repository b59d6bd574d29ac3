import { and, eq, gt, inArray, sql } from "drizzle-orm";
import { guessedPinsAmong } from "@/lib/places/is-guessed-pin";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { spotSecrets, spots } from "../tables";
import { addressKeysOf } from "./address-keys";
import { addressClaims, addressesToCompare, listingChecks } from "./tables";

/** Small, because this follows each import in a server that has requests to answer. */
const batchSize = 100;
/** Any number, the same in every instance. Two batches at once would miss each other's claims. */
const comparisonLock = 6_770_761;

type Claim = typeof addressClaims.$inferSelect;

/**
 * Queues a listing for staff when it claims an address that another owner had. Her further listings there add
 * nothing. Each claim costs a few looks in an index, however many listings share it.
 */
export async function compareAddresses({ db, clock }: Store): Promise<void> {
  let after: number | undefined = 0;
  while (after !== undefined) {
    const from: number = after;
    after = await db.transaction((tx) => compareBatch({ db: tx, clock }, from));
  }
}

/** Gives the position that it got to, if there was anything after this one. */
async function compareBatch({ db, clock }: Store, after: number): Promise<number | undefined> {
  await db.execute(sql`select pg_advisory_xact_lock(${comparisonLock})`);
  // Just after an import the planner has no statistics, and would read whole tables for each batch.
  await db.execute(sql`set local enable_seqscan = off`);
  const { position } = addressesToCompare;
  const due = await db
    .select()
    .from(addressesToCompare)
    .where(gt(position, after))
    .orderBy(position)
    .limit(batchSize);
  if (due.length === 0) return undefined;

  const listings = await lockAddresses(db, [...new Set(due.map(({ spotId }) => spotId))]);
  const guessed = await guessedPinsAmong(db, listings);
  const claims = listings.flatMap((listing) =>
    addressKeysOf(listing, guessed.has(listing) ? undefined : listing).map((addressKey) => ({
      spotId: listing.id,
      ownerId: listing.ownerId,
      addressKey,
    })),
  );
  const suspended = new Set(listings.filter((one) => one.status === "suspended").map((one) => one.id));
  const contested = await findContested(db, claims, suspended);

  const compared = listings.map((listing) => listing.id);
  await db.delete(addressClaims).where(inArray(addressClaims.spotId, compared));
  if (claims.length > 0) await db.insert(addressClaims).values(claims);
  const checks = contested.map((spotId) => ({
    spotId,
    kind: "shared_address" as const,
    openedAt: clock.now(),
  }));
  if (checks.length > 0) await db.insert(listingChecks).values(checks).onConflictDoNothing();
  const isCompared = new Set(compared);
  const done = due.filter(({ spotId }) => isCompared.has(spotId)).map((one) => one.position);
  await db.delete(addressesToCompare).where(inArray(position, done));
  return due.at(-1)?.position;
}

/** In the order given. Those that an import holds are left out, and wait for the next run. */
async function lockAddresses(db: Database, spotIds: string[]) {
  const { id, ownerId, status, street, postcode } = spots;
  const { houseNumber, latitude, longitude } = spotSecrets;
  const rows = await db
    .select({ id, ownerId, status, street, postcode, houseNumber, latitude, longitude })
    .from(spots)
    .innerJoin(spotSecrets, eq(spotSecrets.spotId, id))
    .where(and(inArray(id, spotIds), inArray(spotSecrets.spotId, spotIds)))
    .for("key share", { of: spots, skipLocked: true });
  const byId = new Map(rows.map((row) => [row.id, row]));
  return spotIds.flatMap((spotId) => byId.get(spotId) ?? []);
}

/** The spots whose claim is their owner's first, and comes after another's. A suspended listing excuses no new one. */
async function findContested(db: Database, claims: Claim[], suspended: Set<string>): Promise<string[]> {
  const firstOwners = new Map<string, string>();
  const newcomers = new Map<string, Claim & { followsInBatch: boolean }>();
  for (const claim of claims) {
    const firstOwner = firstOwners.get(claim.addressKey) ?? claim.ownerId;
    firstOwners.set(claim.addressKey, firstOwner);
    const hers = `${claim.ownerId} ${claim.addressKey}`;
    if (!suspended.has(claim.spotId) && !newcomers.has(hers))
      newcomers.set(hers, { ...claim, followsInBatch: firstOwner !== claim.ownerId });
  }
  // The lowest and highest owner are two looks in the index, where "any other owner" would read all of hers.
  const { rows } = await db.execute<{ id: string }>(sql`
    select distinct new."spotId" as id
    from json_to_recordset(${JSON.stringify([...newcomers.values()])}::json)
      as new ("spotId" text, "ownerId" text, "addressKey" text, "followsInBatch" boolean)
    where (new."followsInBatch"
        or new."ownerId" <> (select min(owner_id) from address_claims where address_key = new."addressKey")
        or new."ownerId" <> (select max(owner_id) from address_claims where address_key = new."addressKey"))
      and (select true from address_claims own join spots on spots.id = own.spot_id
        where address_key = new."addressKey" and own.owner_id = new."ownerId" and status <> 'suspended'
        limit 1) is null`);
  return rows.map(({ id }) => id);
}
