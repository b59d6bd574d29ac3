import { desc, eq } from "drizzle-orm";
import { z } from "zod";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { numeric } from "@/lib/core/input";
import type { Cents } from "@/lib/core/money";
import type { SpotStatus } from "@/lib/core/spot";
import { photoUrl } from "@/lib/listings/photos/photo-url";
import { shownPhotos } from "@/lib/listings/photos/shown-photos";
import { spotSecrets, spots } from "@/lib/listings/tables";
import type { Platform } from "@/lib/platform/context";
import { listingDrafts } from "../tables";

export interface ListingSummary {
  id: string;
  status: SpotStatus;
  name?: string;
  /** With the house number, which tells a firm's garages apart. */
  address: string;
  dayPrice?: Cents;
  photoUrl: string;
}

const pageSize = 24;
const pageInput = numeric(z.int().min(1).max(1_000_000)).catch(1);

/** Her unfinished drafts, then her spots, newest first and a page at a time. */
export async function listOwnListings(
  { db, settings }: Pick<Platform, "db" | "settings">,
  actor: Actor,
  input: { page?: unknown } = {},
): Promise<{ listings: ListingSummary[]; page: number; pages: number }> {
  const ownerId = userIdOf(actor);
  const pages = Math.max(1, Math.ceil((await db.$count(spots, eq(spots.ownerId, ownerId))) / pageSize));
  const page = Math.min(pageInput.parse(input.page), pages);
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
    .limit(pageSize)
    .offset((page - 1) * pageSize);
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
