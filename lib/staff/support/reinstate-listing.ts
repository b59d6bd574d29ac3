import { eq } from "drizzle-orm";
import { AppError } from "@/lib/core/app-error";
import { spots } from "@/lib/listings/tables";
import { defineAction } from "../define-action";
import { findListing, listingInput, lockListing } from "./listing-by-id";
import { queueListingMail } from "./mail-listing-status";
import { suspensions } from "./tables";

export const reinstateListing = defineAction({
  name: "reinstate_listing",
  role: "support",
  input: listingInput,
  lock: lockListing,
  async plan(context, input) {
    const { db, clock } = context;
    const { id, name } = await findListing(context, input);
    const [suspension] = await db.select().from(suspensions).where(eq(suspensions.spotId, id));
    if (!suspension) throw new AppError("invalid_input", "not_suspended");
    const status = suspension.earlierStatus;
    return {
      subjects: [id],
      effects: [{ kind: "listing_reinstated", values: { name, status } }, { kind: "owner_told" }],
      basis: suspension.suspendedAt,
      async apply() {
        await db.update(spots).set({ status, updatedAt: clock.now() }).where(eq(spots.id, id));
        await db.delete(suspensions).where(eq(suspensions.spotId, id));
        await queueListingMail(db, id);
      },
    };
  },
});
