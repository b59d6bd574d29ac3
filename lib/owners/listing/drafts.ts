import { isDeepStrictEqual } from "node:util";
import { eq } from "drizzle-orm";
import type { Actor } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { discardPhotos } from "@/lib/listings/photos/store-photo";
import { spots } from "@/lib/listings/tables";
import type { Store } from "@/lib/platform/context";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { withOwnerLock } from "../own-spots";
import { listingDrafts } from "../tables";
import { discardRemovedPhotos, removedFrom } from "./change-photos";
import { changeOwnListing, draftIdPrefix } from "./own-listing";

export const maxDrafts = 20;

type Draft = Pick<typeof listingDrafts.$inferInsert, "answers" | "unfinished" | "photoKeys" | "sourceUrl">;

/** As it is stored, so without its undefined values. */
const contentOf = ({ answers, unfinished = {}, photoKeys = [], sourceUrl = null }: Draft): unknown =>
  JSON.parse(JSON.stringify({ answers, unfinished, photoKeys, sourceUrl }));

/** Gives the draft's id. Asking again, as she does when the answer got lost, gives the same draft. */
export function startDraft(context: Store, ownerId: string, draft: Draft): Promise<string> {
  return withOwnerLock(context, ownerId, async ({ db, clock }) => {
    const drafts = await db.select().from(listingDrafts).where(eq(listingDrafts.ownerId, ownerId));
    const same = drafts.find((other) => isDeepStrictEqual(contentOf(other), contentOf(draft)));
    if (same) return same.id;
    if (drafts.length >= maxDrafts)
      throw new AppError("too_large", "listing_drafts", { params: { max: maxDrafts } });
    const id = draftIdPrefix + randomId(10);
    await db.insert(listingDrafts).values({ ...draft, id, ownerId, createdAt: clock.now() });
    return id;
  });
}

/** Deletes a listing that was never published, and so has no bookings. */
export function deleteDraft(
  context: Store,
  { actor, ...input }: { actor: Actor; id?: unknown },
): Promise<void> {
  return changeOwnListing(context, actor, input.id, async ({ db }, listing) => {
    const { id, status, spot, photoKeys } = listing;
    if (status !== "draft") throw new AppError("invalid_input", "listing_not_a_draft");
    const table = spot ? spots : listingDrafts;
    await db.delete(table).where(eq(table.id, id));
    await discardPhotos(db, photoKeys);
    await discardRemovedPhotos(db, removedFrom(listing));
  });
}
