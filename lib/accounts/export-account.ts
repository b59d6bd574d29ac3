import { and, eq, gt, inArray, isNotNull, sql } from "drizzle-orm";
import { listConnections, listPersonalTokens } from "@/lib/auth/assistants/tokens";
import { sessions, userRoles } from "@/lib/auth/tables";
import { supportCases } from "@/lib/bookings/cases/tables";
import { bookingEvents, bookings } from "@/lib/bookings/tables";
import type { Actor } from "@/lib/core/actor";
import { currency, toDecimal } from "@/lib/core/money";
import { writeOpeningHours } from "@/lib/core/weekly-hours";
import { occupancies } from "@/lib/listings/availability/tables";
import type { Listing } from "@/lib/listings/listing";
import { photoUrl } from "@/lib/listings/photos/photo-url";
import { publicAddress } from "@/lib/listings/public-spot";
import { eachListing } from "@/lib/listings/stored-listings";
import { reviews, spotSecrets, spots } from "@/lib/listings/tables";
import { feedLinkOf } from "@/lib/owners/calendar/calendar-feed";
import { exportUpload } from "@/lib/owners/spreadsheet/upload-listings";
import { listingDrafts } from "@/lib/owners/tables";
import { bookingTotal } from "@/lib/payments/orders";
import { ledgerEntries, ledgerLines, payments, refunds } from "@/lib/payments/tables";
import { exportPayouts } from "@/lib/payouts/export-payouts";
import type { Platform } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { limitRate, type RateRule } from "@/lib/platform/rate-limit";
import { getAccount } from "./account";

const perUser: RateRule = { name: "account-export", limit: 10, windowSeconds: 3600, shared: true };

/** Everything that Oprit holds about her, and nothing about the people she dealt with. */
export async function exportAccount(
  context: Pick<Platform, "db" | "clock" | "settings">,
  { actor }: { actor: Actor },
) {
  const { db, clock } = context;
  const { id, email, language, createdAt } = await getAccount(context, { actor });
  await limitRate(context, perUser, id);
  const roles = await db.select().from(userRoles).where(eq(userRoles.userId, id));
  return {
    exported_at: clock.now(),
    currency,
    account: {
      email,
      language,
      created_at: createdAt,
      roles: roles.map(({ role }) => role),
      sessions: await db
        .select({ started_at: sessions.createdAt, expires_at: sessions.expiresAt })
        .from(sessions)
        .where(eq(sessions.userId, id)),
      assistants: [...(await listConnections(context, id)), ...(await listPersonalTokens(context, id))].map(
        ({ name, scope, expiresAt }) => ({ name, scope, expires_at: expiresAt }),
      ),
    },
    as_owner: await exportOwnerData(context, id),
    as_driver: await exportDriverData(db, email),
  };
}

/** Her bookings as a driver. The house number, directions and code are the owner's, and stay out. */
async function exportDriverData(db: Database, email: string) {
  const hers = eq(bookings.email, email);
  const ids = db.select({ id: bookings.id }).from(bookings).where(hers);
  const rows = await db
    .select({ booking: bookings, total: bookingTotal(sql`bookings.id`) })
    .from(bookings)
    .where(hers)
    .orderBy(bookings.startsAt);
  const paid = await db
    .select()
    .from(payments)
    .where(and(inArray(payments.bookingId, ids), gt(payments.received, 0)));
  const refunded = await db.select().from(refunds).where(inArray(refunds.bookingId, ids));
  const reported = await db.select().from(supportCases).where(inArray(supportCases.bookingId, ids));
  const reviewed = await db.select().from(reviews).where(inArray(reviews.bookingId, ids));
  const plateChanges = await db
    .select()
    .from(bookingEvents)
    .where(and(inArray(bookingEvents.bookingId, ids), eq(bookingEvents.kind, "plate_changed")));

  return {
    bookings: rows.map(({ booking, total }) => {
      const { id, reference, status, stay, place, phone, plate, language, search, createdAt } = booking;
      const its = ({ bookingId }: { bookingId: string }) => bookingId === id;
      return {
        reference,
        status,
        ...stay,
        spot: place.name,
        address: publicAddress(place),
        total: toDecimal(total),
        phone,
        plate,
        language,
        search,
        created_at: createdAt,
        plate_changes: plateChanges.filter(its).map(({ details, at }) => ({ ...details, at })),
        payments: paid
          .filter(its)
          .map(({ received, paidAt }) => ({ amount: toDecimal(received), at: paidAt })),
        refunds: refunded.filter(its).map((refund) => ({
          amount: toDecimal(refund.amount),
          status: refund.status,
          at: refund.createdAt,
        })),
        reports: reported.filter(its).map(({ problem, message, finding, answer, openedAt }) => ({
          problem,
          message,
          finding,
          answer,
          at: openedAt,
        })),
        reviews: reviewed.filter(its).map(({ rating, comment }) => ({ rating, comment })),
      };
    }),
  };
}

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
  const onHerSpots = await db
    .select({
      reference: bookings.reference,
      spot_id: bookings.spotId,
      status: bookings.status,
      stay: bookings.stay,
      total: bookingTotal(sql`bookings.id`),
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
    last_spreadsheet: await exportUpload(db, ownerId),
    closures,
    calendar_feed_url: (await feedLinkOf({ db, settings }, ownerId)) ?? null,
    bookings: onHerSpots.map(({ stay, total, ...booking }) => ({
      ...booking,
      ...stay,
      total: toDecimal(total),
    })),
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
