import { and, eq } from "drizzle-orm";
import type { Actor } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import type { Listing } from "@/lib/listings/listing";
import { spotSecrets, spots } from "@/lib/listings/tables";
import { isGuessedPin } from "@/lib/places/is-guessed-pin";
import type { Store } from "@/lib/platform/context";
import { type DetailsInput, requireOwnerDetails } from "../owner-details";
import { requireDeclaration, saveListings } from "../save-listings";
import { listingDrafts } from "../tables";
import { changeOwnListing } from "./own-listing";
import { firstOpenStep } from "./steps";

/** Publishes a draft, on her declaration that she may let it, or resumes a paused listing. Gives the spot's id. */
export function publishListing(
  context: Store,
  { actor, ...input }: { actor: Actor; id?: unknown; declaration?: unknown } & DetailsInput,
): Promise<string> {
  return changeOwnListing(context, actor, input.id, async (store, listing) => {
    const { db } = store;
    const { ownerId, status, answers, photoKeys, sourceUrl } = listing;
    if (firstOpenStep(listing)) throw new AppError("invalid_input", "listing_unfinished");
    if (await isGuessedPin(db, answers as Listing))
      throw new AppError("invalid_input", "listing_pin_guessed");
    const declared = status === "draft";
    if (declared) requireDeclaration(input.declaration);
    await requireOwnerDetails(store, { ...input, actor });

    const { changes } = await saveListings(store, { ownerId, listings: [answers], publish: true, declared });
    const saved = changes[0]?.after;
    if (saved?.status !== "published") throw new AppError("forbidden", "listing_suspended");
    if (!listing.spot) {
      await db.update(spotSecrets).set({ sourceUrl }).where(eq(spotSecrets.spotId, saved.id));
      await db.update(spots).set({ photoKeys }).where(eq(spots.id, saved.id));
      await db.delete(listingDrafts).where(eq(listingDrafts.id, listing.id));
    }
    return saved.id;
  });
}

/** Takes a spot out of search. Its bookings stand. */
export function pauseListing(
  context: Store,
  { actor, ...input }: { actor: Actor; id?: unknown },
): Promise<void> {
  return changeOwnListing(context, actor, input.id, async ({ db, clock }, { id }) => {
    // Only from published: pausing and resuming must not lift a suspension or skip the declaration.
    await db
      .update(spots)
      .set({ status: "paused", updatedAt: clock.now() })
      .where(and(eq(spots.id, id), eq(spots.status, "published")));
  });
}
