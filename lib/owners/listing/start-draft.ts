import { isDeepStrictEqual } from "node:util";
import { eq } from "drizzle-orm";
import type { Actor } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import type { Store } from "@/lib/platform/context";
import { randomId } from "@/lib/platform/random-id";
import { asOwner, draftIdPrefix } from "./own-listing";
import { listingDrafts } from "./tables";

export const maxDrafts = 20;

type Draft = Pick<typeof listingDrafts.$inferInsert, "answers" | "unfinished" | "photoKeys" | "sourceUrl">;

/** As it is stored, so without its undefined values. */
const contentOf = ({ answers, unfinished = {}, photoKeys = [], sourceUrl = null }: Draft): unknown =>
  JSON.parse(JSON.stringify({ answers, unfinished, photoKeys, sourceUrl }));

/** Gives the draft's id. Asking again, as she does when the answer got lost, gives the same draft. */
export function startDraft(context: Store, actor: Actor, draft: Draft): Promise<string> {
  return asOwner(context, actor, async ({ db, clock }, ownerId) => {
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
