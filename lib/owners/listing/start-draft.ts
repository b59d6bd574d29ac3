import { eq } from "drizzle-orm";
import type { Actor } from "@/lib/core/actor";
import { Refusal } from "@/lib/core/refusal";
import { randomId } from "@/lib/platform/random-id";
import { asOwner, draftIdPrefix, type Store } from "./own-listing";
import { listingDrafts } from "./tables";

export const maxDrafts = 20;

type Draft = Pick<typeof listingDrafts.$inferInsert, "answers" | "unfinished" | "photoKeys" | "sourceUrl">;

/** Gives the new draft's id. */
export function startDraft(context: Store, actor: Actor, draft: Draft): Promise<string> {
  return asOwner(context, actor, async ({ db, clock }, ownerId) => {
    if ((await db.$count(listingDrafts, eq(listingDrafts.ownerId, ownerId))) >= maxDrafts)
      throw new Refusal("too_large", "listing_drafts", { params: { max: maxDrafts } });
    const id = draftIdPrefix + randomId(10);
    await db.insert(listingDrafts).values({ ...draft, id, ownerId, createdAt: clock.now() });
    return id;
  });
}
