import { and, desc, eq, lt, type SQL } from "drizzle-orm";
import { hourMs } from "@/lib/core/brussels-time";
import { discardPhotos } from "@/lib/listings/photos/discard-photos";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import type { OwnListing } from "./own-listing";
import { removedPhotoHours } from "./steps";
import { removedPhotos } from "./tables";

export const removedFrom = ({ ownerId, answers }: OwnListing, key?: string) =>
  and(
    eq(removedPhotos.ownerId, ownerId),
    eq(removedPhotos.reference, answers.reference),
    key === undefined ? undefined : eq(removedPhotos.key, key),
  );

/** The keys of the photos that she can put back, the last removed first. */
export async function listRemovedPhotos({ db }: { db: Database }, listing: OwnListing): Promise<string[]> {
  const rows = await db
    .select()
    .from(removedPhotos)
    .where(removedFrom(listing))
    .orderBy(desc(removedPhotos.removedAt));
  return rows.map(({ key }) => key);
}

/** Deletes them for good. Call it in a transaction. */
export async function discardRemovedPhotos(db: Database, which: SQL | undefined): Promise<void> {
  const rows = await db.delete(removedPhotos).where(which).returning();
  await discardPhotos(
    db,
    rows.map(({ key }) => key),
  );
}

export function eraseRemovedPhotos({ db, clock }: Store): Promise<void> {
  const before = new Date(clock.now().getTime() - removedPhotoHours * hourMs);
  return db.transaction((tx) => discardRemovedPhotos(tx, lt(removedPhotos.removedAt, before)));
}
