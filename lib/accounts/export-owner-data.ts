import { and, eq, isNotNull } from "drizzle-orm";
import { bookings } from "@/lib/bookings/tables";
import { toDecimal } from "@/lib/core/money";
import { writeOpeningHours } from "@/lib/core/weekly-hours";
import { occupancies } from "@/lib/listings/availability/tables";
import type { Listing } from "@/lib/listings/listing";
import { photoUrl } from "@/lib/listings/photos/photo-url";
import { eachListing } from "@/lib/listings/stored-listings";
import { spotSecrets, spots } from "@/lib/listings/tables";
import { feedLinkOf } from "@/lib/owners/calendar/calendar-feed";
import { listingDrafts } from "@/lib/owners/tables";
import { ledgerEntries, ledgerLines } from "@/lib/payments/tables";
import { exportPayouts } from "@/lib/payouts/export-payouts";
import type { Platform } from "@/lib/platform/context";

/** Her listings with their private fields, and what they earned. Who parked there stays out. */
export async function exportOwnerData({ db, settings }: Pick<Platform, "db" | "settings">, ownerId: string) {
  const photos = (keys: string[] = []) => keys.map((key) => photoUrl(settings, key, 1280));
  const extras = await db
    .select({
      id: spots.id,
      keys: spots.photoKeys,
      notice: spots.noticeMinutes,
      declaredAt: spotSecrets.declaredAt,
      sourceUrl: spotSecrets.sourceUrl,
    })
    .from(spots)
    .innerJoin(spotSecrets, eq(spotSecrets.spotId, spots.id))
    .where(eq(spots.ownerId, ownerId));
  const extrasOf = new Map(extras.map((row) => [row.id, row]));
  const listings = [];
  for await (const listing of eachListing(db, ownerId)) {
    const { keys, notice, declaredAt, sourceUrl } = extrasOf.get(listing.id) ?? {};
    listings.push({
      ...readable(listing),
      photos: photos(keys),
      notice_minutes: notice,
      declared_at: declaredAt,
      imported_from: sourceUrl,
    });
  }
  const drafts = await db.select().from(listingDrafts).where(eq(listingDrafts.ownerId, ownerId));
  const closures = await db
    .select({ spot_id: spots.id, during: occupancies.during })
    .from(occupancies)
    .innerJoin(spots, eq(spots.id, occupancies.spotId))
    .where(and(eq(spots.ownerId, ownerId), eq(occupancies.kind, "closure")));
  const hosted = await db
    .select({
      reference: bookings.reference,
      spot_id: bookings.spotId,
      status: bookings.status,
      stay: bookings.stay,
      total: bookings.total,
    })
    .from(bookings)
    .where(and(eq(bookings.ownerId, ownerId), isNotNull(bookings.confirmedAt)))
    .orderBy(bookings.startsAt);
  const balanceChanges = await db
    .select({
      at: ledgerEntries.at,
      kind: ledgerEntries.kind,
      booking: bookings.reference,
      debit: ledgerLines.amount,
    })
    .from(ledgerLines)
    .innerJoin(ledgerEntries, eq(ledgerEntries.id, ledgerLines.entryId))
    .leftJoin(bookings, eq(bookings.id, ledgerLines.bookingId))
    .where(and(eq(ledgerLines.ownerId, ownerId), eq(ledgerLines.account, "owed_to_owners")))
    .orderBy(ledgerLines.id);

  return {
    listings,
    drafts: drafts.map(({ answers, unfinished, photoKeys, sourceUrl }) => ({
      ...readable(answers),
      unfinished_steps: unfinished,
      photos: photos(photoKeys),
      imported_from: sourceUrl,
    })),
    closures,
    calendar_feed_url: (await feedLinkOf({ db, settings }, ownerId)) ?? null,
    bookings: hosted.map(({ stay, total, ...booking }) => ({ ...booking, ...stay, total: toDecimal(total) })),
    balance_changes: balanceChanges.map(({ debit, ...change }) => ({ ...change, amount: toDecimal(-debit) })),
    ...(await exportPayouts(db, ownerId)),
  };
}

function readable(listing: Partial<Listing>) {
  const prices = (["day_price", "hour_price", "weekend_price", "week_price"] as const).map((name) => [
    name,
    listing[name] && toDecimal(listing[name]),
  ]);
  return {
    ...listing,
    ...(Object.fromEntries(prices) as object),
    opening_hours: listing.opening_hours && writeOpeningHours(listing.opening_hours),
  };
}
