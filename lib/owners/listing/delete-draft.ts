import { eq } from "drizzle-orm";
import type { Actor } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { discardPhotos } from "@/lib/listings/photos/discard-photos";
import { spots } from "@/lib/listings/tables";
import type { Store } from "@/lib/platform/context";
import { changeOwnListing } from "./own-listing";
import { discardRemovedPhotos, removedFrom } from "./removed-photos";
import { listingDrafts } from "./tables";

/** Deletes a listing that was never published, and so has no bookings. */
export function deleteDraft(context: Store, actor: Actor, input: { id?: unknown }): Promise<void> {
  return changeOwnListing(context, actor, input.id, async ({ db }, listing) => {
    const { id, status, spot, photoKeys } = listing;
    if (status !== "draft") throw new AppError("invalid_input", "listing_not_a_draft");
    const table = spot ? spots : listingDrafts;
    await db.delete(table).where(eq(table.id, id));
    await discardPhotos(db, photoKeys);
    await discardRemovedPhotos(db, removedFrom(listing));
  });
}
