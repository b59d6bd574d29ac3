import { and, eq, gt, or } from "drizzle-orm";
import { z } from "zod";
import { stillRenews } from "@/lib/accounts/deletion-blockers";
import { bookings } from "@/lib/bookings/tables";
import { AppError } from "@/lib/core/app-error";
import { text } from "@/lib/core/input";
import { type SpotRow, spots } from "@/lib/listings/tables";
import type { Store } from "@/lib/platform/context";

export const listingInput = z.object({ spot_id: text(32).min(1).toLowerCase() });

type ListingInput = z.output<typeof listingInput>;

export async function findListing({ db }: Store, { spot_id }: ListingInput): Promise<SpotRow> {
  const [spot] = await db.select().from(spots).where(eq(spots.id, spot_id));
  if (!spot) throw new AppError("not_found", "spot", { field: "spot_id" });
  return spot;
}

export async function lockListing({ db }: Store, { spot_id }: ListingInput): Promise<void> {
  await db.select({ id: spots.id }).from(spots).where(eq(spots.id, spot_id)).for("no key update");
}

/** A spot's bookings and holds that are still to come or under way. */
export const isAheadAt = ({ clock }: Store, spotId: string) =>
  and(eq(bookings.spotId, spotId), or(gt(bookings.endsAt, clock.now()), stillRenews));

export const listingLine = {
  id: spots.id,
  name: spots.name,
  status: spots.status,
  street: spots.street,
  postcode: spots.postcode,
  city: spots.city,
};

export type ListingLine = Pick<SpotRow, keyof typeof listingLine>;
