import { and, eq } from "drizzle-orm";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import type { ListingStatus } from "@/lib/core/spot";
import type { Listing } from "@/lib/listings/listing";
import { findListings } from "@/lib/listings/stored-listings";
import { type SpotRow, spots } from "@/lib/listings/tables";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { asId, findOwnSpot, withOwnerLock } from "../own-spots";
import { listingDrafts } from "../tables";
import type { UnfinishedSteps } from "./steps";

/** A draft or a spot, as the steps see it. */
export interface OwnListing {
  id: string;
  ownerId: string;
  status: ListingStatus;
  answers: Partial<Listing> & Pick<Listing, "reference">;
  /** What she typed in the steps of a draft that she left halfway. */
  unfinished?: UnfinishedSteps;
  photoKeys: string[];
  /** Where a draft was imported from. */
  sourceUrl?: string | null;
  /** Absent until a draft is published. An imported listing has one from the start. */
  spot?: SpotRow;
}

/** A draft's id becomes the spot's reference, so a link or an upload from before still finds it. */
export const draftIdPrefix = "web-";

export async function findOwnListing(
  { db }: { db: Database },
  actor: Actor,
  given: unknown,
): Promise<OwnListing> {
  const [ownerId, id] = [userIdOf(actor), asId(given)];
  if (!id.startsWith(draftIdPrefix)) return listingOf(db, await findOwnSpot({ db }, actor, id));
  const [draft] = await db
    .select()
    .from(listingDrafts)
    .where(and(eq(listingDrafts.id, id), eq(listingDrafts.ownerId, ownerId)));
  if (draft) return { ...draft, status: "draft", answers: { ...draft.answers, reference: id } };
  const [spot] = await db
    .select()
    .from(spots)
    .where(and(eq(spots.reference, id), eq(spots.ownerId, ownerId)));
  return listingOf(db, spot);
}

async function listingOf(db: Database, spot: SpotRow | undefined): Promise<OwnListing> {
  const [stored] = spot ? await findListings(db, spot.ownerId, [spot.reference]) : [];
  if (!spot || !stored) throw new AppError("not_found", "general");
  const { id, status, ...answers } = stored;
  return { id, status, answers, ownerId: spot.ownerId, photoKeys: spot.photoKeys, spot };
}

export async function changeOwnListing<Result>(
  context: Store,
  actor: Actor,
  id: unknown,
  work: (store: Store, listing: OwnListing) => Promise<Result>,
): Promise<Result> {
  return withOwnerLock(context, userIdOf(actor), async (store) =>
    work(store, await findOwnListing(store, actor, id)),
  );
}
