import { and, eq, notInArray, sql } from "drizzle-orm";
import type { ListingStatus } from "@/lib/core/spot";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { spots } from "../tables";
import { addressesToCompare, listingChecks } from "./tables";

export const hasEverPublished = (db: Database, ownerId: string) => hasListingBesides(db, ownerId, ["draft"]);

/** A suspended listing vouches for nobody, so an owner who has only those is new again. */
export const isKnownOwner = (db: Database, ownerId: string) =>
  hasListingBesides(db, ownerId, ["draft", "suspended"]);

async function hasListingBesides(db: Database, ownerId: string, statuses: ListingStatus[]): Promise<boolean> {
  const which = and(eq(spots.ownerId, ownerId), notInArray(spots.status, statuses));
  return (await db.select({ id: spots.id }).from(spots).where(which).limit(1)).length > 0;
}

/** It is online at once, and staff look afterwards. */
export async function queueFirstListing({ db, clock }: Store, spotId: string): Promise<void> {
  await db
    .insert(listingChecks)
    .values({ spotId, kind: "first_listing", openedAt: clock.now() })
    .onConflictDoNothing();
}

/** For `compareAddresses`, which runs each minute, so that no import waits for it. */
export async function queueAddresses(db: Database, spotIds: string[]): Promise<void> {
  if (spotIds.length > 0)
    await db.execute(
      sql`insert into ${addressesToCompare} (spot_id) select unnest(${sql.param(spotIds)}::text[])`,
    );
}
