import { eq } from "drizzle-orm";
import type { Actor } from "@/lib/core/actor";
import { Refusal } from "@/lib/core/refusal";
import { spots } from "@/lib/listings/tables";
import { discardPhotos } from "@/lib/photos/discard-photos";
import { changeOwnListing, type Store } from "./own-listing";
import { discardRemovedPhotos, removedFrom } from "./removed-photos";
import { listingDrafts } from "./tables";

/** Deletes a listing that was never published, and so has no bookings. */
export function deleteDraft(context: Store, actor: Actor, input: { id?: unknown }): Promise<void> {
  return changeOwnListing(context, actor, input.id, async ({ db }, listing) => {
    const { id, status, spot, photoKeys } = listing;
    if (status !== "draft") throw new Refusal("invalid_input", "listing_not_a_draft");
    const table = spot ? spots : listingDrafts;
    await db.delete(table).where(eq(table.id, id));
    await discardPhotos(db, photoKeys);
    await discardRemovedPhotos(db, removedFrom(listing));
  });
}
