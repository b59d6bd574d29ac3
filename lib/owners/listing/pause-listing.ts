import { and, eq } from "drizzle-orm";
import type { Actor } from "@/lib/core/actor";
import { spots } from "@/lib/listings/tables";
import type { Store } from "@/lib/platform/context";
import { changeOwnListing } from "./own-listing";

/** Takes a spot out of search. Its bookings stand. */
export function pauseListing(context: Store, actor: Actor, input: { id?: unknown }): Promise<void> {
  return changeOwnListing(context, actor, input.id, async ({ db, clock }, { id }) => {
    // Only from published: pausing and resuming must not lift a suspension or skip the declaration.
    await db
      .update(spots)
      .set({ status: "paused", updatedAt: clock.now() })
      .where(and(eq(spots.id, id), eq(spots.status, "published")));
  });
}
