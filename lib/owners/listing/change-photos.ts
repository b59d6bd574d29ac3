import type { SQL } from "drizzle-orm";
import { and, desc, eq, lt } from "drizzle-orm";
import { z } from "zod";
import type { Actor } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { hourMs } from "@/lib/core/brussels-time";
import type { RawInput } from "@/lib/core/input";
import { numeric, parseInput, text } from "@/lib/core/input";
import type { PhotoStore } from "@/lib/listings/photos/photo-store";
import type { PhotoSource } from "@/lib/listings/photos/resize-photo";
import { discardPhotos, storePhoto } from "@/lib/listings/photos/store-photo";
import { spots } from "@/lib/listings/tables";
import type { Platform, Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import type { RateRule } from "@/lib/platform/rate-limit";
import { limitRate } from "@/lib/platform/rate-limit";
import { listingDrafts, removedPhotos } from "../tables";
import type { OwnListing } from "./own-listing";
import { changeOwnListing, findOwnListing } from "./own-listing";
import { maxPhotos, removedPhotoHours } from "./steps";

export const photosPerOwner: RateRule = {
  name: "photo-uploads",
  limit: 400,
  windowSeconds: 3600,
  shared: true,
};

const photoInput = z.object({ id: z.string(), key: text(200) });
const moveInput = photoInput.extend({ position: numeric(z.int().min(0)) });

/** `read` gives the file. It is not called for an upload that would be refused anyway. */
export async function addPhoto(
  context: Store & Pick<Platform, "settings"> & { photos: PhotoStore },
  { actor, id, read }: { actor: Actor; id: unknown; read: () => Promise<PhotoSource> },
): Promise<string> {
  const { ownerId } = requireRoom(await findOwnListing(context, actor, id));
  await limitRate(context, photosPerOwner, ownerId);
  const key = await storePhoto(context, await read());
  try {
    await changeOwnListing(context, actor, id, (store, listing) =>
      setPhotos(store, listing, [...requireRoom(listing).photoKeys, key]),
    );
  } catch (error) {
    // Another upload took the last place, or the draft was deleted meanwhile.
    await discardPhotos(context.db, [key]);
    throw error;
  }
  return key;
}

/** Position 0 is the cover. */
export async function movePhoto(
  context: Store,
  { actor, ...input }: { actor: Actor } & RawInput<typeof moveInput>,
): Promise<void> {
  const { id, key, position } = parseInput(moveInput, input);
  await changeOwnListing(context, actor, id, (store, listing) =>
    setPhotos(store, listing, without(listing, key).toSpliced(position, 0, key)),
  );
}

/** Its files stay for a while, so that she can put it back. Asking twice removes it once. */
export async function removePhoto(
  context: Store,
  { actor, ...input }: { actor: Actor } & RawInput<typeof photoInput>,
): Promise<void> {
  const { id, key } = parseInput(photoInput, input);
  await changeOwnListing(context, actor, id, async (store, listing) => {
    const { ownerId, answers, photoKeys } = listing;
    const position = photoKeys.indexOf(key);
    if (position < 0 && (await store.db.$count(removedPhotos, removedFrom(listing, key))) > 0) return;
    await setPhotos(store, listing, without(listing, key));
    await store.db
      .insert(removedPhotos)
      .values({ ownerId, reference: answers.reference, key, position, removedAt: store.clock.now() });
  });
}

/** Puts a removed photo back where it stood. */
export async function restorePhoto(
  context: Store,
  { actor, ...input }: { actor: Actor } & RawInput<typeof photoInput>,
): Promise<void> {
  const { id, key } = parseInput(photoInput, input);
  await changeOwnListing(context, actor, id, async (store, listing) => {
    if (listing.photoKeys.includes(key)) return;
    const [removed] = await store.db.delete(removedPhotos).where(removedFrom(listing, key)).returning();
    if (!removed) throw new AppError("not_found", "removed_photo");
    await setPhotos(store, listing, requireRoom(listing).photoKeys.toSpliced(removed.position, 0, key));
  });
}

function requireRoom(listing: OwnListing): OwnListing {
  if (listing.photoKeys.length < maxPhotos) return listing;
  throw new AppError("too_large", "photo_count", { params: { max: maxPhotos } });
}

/** Refuses a key that is not this listing's: keys are public, so anyone can name another's photo. */
function without({ photoKeys }: OwnListing, key: string): string[] {
  if (!photoKeys.includes(key)) throw new AppError("not_found", "general");
  return photoKeys.filter((other) => other !== key);
}

async function setPhotos({ db, clock }: Store, { id, spot }: OwnListing, photoKeys: string[]): Promise<void> {
  if (spot) await db.update(spots).set({ photoKeys, updatedAt: clock.now() }).where(eq(spots.id, id));
  else await db.update(listingDrafts).set({ photoKeys }).where(eq(listingDrafts.id, id));
}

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
