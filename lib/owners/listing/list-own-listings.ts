import { desc, eq } from "drizzle-orm";
import { type Actor, userIdOf } from "@/lib/core/actor";
import type { Cents } from "@/lib/core/money";
import type { ListingStatus } from "@/lib/core/spot";
import { photoUrl } from "@/lib/listings/photos/photo-url";
import { shownPhotos } from "@/lib/listings/photos/shown-photos";
import { spotSecrets, spots } from "@/lib/listings/tables";
import type { Platform } from "@/lib/platform/context";
import { pageOf } from "../page-of";
import { listingDrafts } from "../tables";

export interface ListingSummary {
  id: string;
  status: ListingStatus;
  name?: string;
  /** With the house number, which tells a firm's garages apart. */
  address: string;
  dayPrice?: Cents;
  photoUrl: string;
}

const pageSize = 24;

/** Her unfinished drafts, then her spots, newest first and a page at a time. */
export async function listOwnListings(
  { db, settings }: Pick<Platform, "db" | "settings">,
  { actor, ...input }: { actor: Actor; page?: unknown },
): Promise<{ listings: ListingSummary[]; page: number; pages: number }> {
  const ownerId = userIdOf(actor);
  const count = await db.$count(spots, eq(spots.ownerId, ownerId));
  const { page, pages, limit, offset } = pageOf(input.page, count, pageSize);
  const drafts = await db
    .select()
    .from(listingDrafts)
    .where(eq(listingDrafts.ownerId, ownerId))
    .orderBy(desc(listingDrafts.createdAt));
  const stored = await db
    .select({ spot: spots, number: spotSecrets.houseNumber })
    .from(spots)
    .innerJoin(spotSecrets, eq(spotSecrets.spotId, spots.id))
    .where(eq(spots.ownerId, ownerId))
    .orderBy(desc(spots.createdAt), spots.reference)
    .limit(limit)
    .offset(offset);
  const rows = [
    ...(page === 1 ? drafts : []).map(({ answers, ...draft }) => ({
      street: draft.unfinished.address?.street,
      city: draft.unfinished.address?.city,
      ...answers,
      ...draft,
      status: "draft" as const,
      type: answers.type ?? "driveway",
      number: answers.house_number,
      dayPrice: answers.day_price,
    })),
    ...stored.map(({ spot, number }) => ({ ...spot, number })),
  ];
  const listings = rows.map((row) => ({
    id: row.id,
    status: row.status,
    name: row.name,
    address: [[row.street, row.number].filter(Boolean).join(" "), row.city].filter(Boolean).join(", "),
    dayPrice: row.dayPrice,
    photoUrl: photoUrl(settings, shownPhotos(row)[0].key, 640),
  }));
  return { listings, page, pages };
}
