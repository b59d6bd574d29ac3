import { and, eq, gt, inArray, isNotNull, sql } from "drizzle-orm";
import { listConnections, listPersonalTokens } from "@/lib/auth/assistants/tokens";
import { passkeysOf } from "@/lib/auth/passkeys/passkeys";
import { sessions, userRoles } from "@/lib/auth/tables";
import { supportCases } from "@/lib/bookings/cases/tables";
import { exportMessages } from "@/lib/bookings/messages/export-and-erase";
import { type Plan, readPlan } from "@/lib/bookings/monthly/read-plan";
import { overstays } from "@/lib/bookings/overstay/tables";
import { bookingEvents, bookings } from "@/lib/bookings/tables";
import type { Actor } from "@/lib/core/actor";
import { currency, toDecimal } from "@/lib/core/money";
import { writeOpeningHours } from "@/lib/core/weekly-hours";
import { occupancies } from "@/lib/listings/availability/tables";
import { exportReports } from "@/lib/listings/checks/report-listing";
import { writeDatePrices } from "@/lib/listings/date-prices";
import type { Listing } from "@/lib/listings/listing";
import { photoUrl } from "@/lib/listings/photos/photo-url";
import { publicAddress } from "@/lib/listings/public-spot";
import { eachListing } from "@/lib/listings/stored-listings";
import { reviews, spotSecrets, spots } from "@/lib/listings/tables";
import { feedLinkOf } from "@/lib/owners/calendar/calendar-feed";
import { exportAutomaticClosures } from "@/lib/owners/linked-calendars/view-calendars";
import { exportUpload } from "@/lib/owners/spreadsheet/upload-listings";
import { listingDrafts } from "@/lib/owners/tables";
import { bookingTotal } from "@/lib/payments/orders";
import { ledgerEntries, ledgerLines, payments, refunds } from "@/lib/payments/tables";
import { exportPayouts } from "@/lib/payouts/export-payouts";
import type { Platform, Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { inBatches } from "@/lib/platform/in-batches";
import { limitRate, type RateRule } from "@/lib/platform/rate-limit";
import { getAccount } from "./account";
import { exportDriverDocuments, exportTaxRecords } from "./tax-records";

const perUser: RateRule = { name: "account-export", limit: 10, windowSeconds: 3600, shared: true };

/**
 * Everything that Oprit holds about her, and of the people she dealt with only what her invoices say. The long lists
 * are read while `writeJson` writes them.
 */
export async function exportAccount(
  context: Pick<Platform, "db" | "clock" | "settings">,
  { actor }: { actor: Actor },
) {
  const { db, clock } = context;
  const { id, email, name, phone, language, createdAt } = await getAccount(context, { actor });
  await limitRate(context, perUser, id);
  const roles = await db.select().from(userRoles).where(eq(userRoles.userId, id));
  return {
    exported_at: clock.now(),
    currency,
    account: {
      email,
      name: name || null,
      phone,
      language,
      created_at: createdAt,
      roles: roles.map(({ role }) => role),
      sessions: await db
        .select({ started_at: sessions.createdAt, expires_at: sessions.expiresAt })
        .from(sessions)
        .where(eq(sessions.userId, id)),
      passkeys: (await passkeysOf(context, id)).map(({ name, host, createdAt, lastUsedAt }) => ({
        name,
        host,
        created_at: createdAt,
        last_used_at: lastUsedAt,
      })),
      assistants: [...(await listConnections(context, id)), ...(await listPersonalTokens(context, id))].map(
        ({ name, scope, expiresAt }) => ({ name, scope, expires_at: expiresAt }),
      ),
    },
    as_owner: await exportOwnerData(context, id),
    as_driver: await exportDriverData(context, email),
    listing_reports: await exportReports(db, email),
  };
}

/** Her bookings as a driver. The house number, directions and code are the owner's, and stay out. */
async function exportDriverData(store: Store, email: string) {
  const { db } = store;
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
  const overstayed = await db.select().from(overstays).where(inArray(overstays.bookingId, ids));
  const reviewed = await db.select().from(reviews).where(inArray(reviews.bookingId, ids));
  const plateChanges = await db
    .select()
    .from(bookingEvents)
    .where(and(inArray(bookingEvents.bookingId, ids), eq(bookingEvents.kind, "plate_changed")));
  const plans = new Map<string, Plan | null>();
  for (const { booking } of rows) plans.set(booking.id, await readPlan(store, booking));

  return {
    messages: exportMessages(db, hers, "guest"),
    invoices: exportDriverDocuments(db, hers),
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
        plan: readablePlan(plans.get(id)),
        phone,
        plate,
        company: booking.company,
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
        terms_version: booking.termsVersion,
        overstays: overstayed.filter(its).map(({ endedAt, seenAt, goneAt, leftAt, price, verdict }) => ({
          booked_until: endedAt,
          last_seen_at: seenAt,
          owner_says_left_at: goneAt,
          driver_says_left_at: leftAt,
          price: toDecimal(price),
          verdict,
        })),
        reviews: reviewed.filter(its).map(({ rating, comment }) => ({ rating, comment })),
      };
    }),
  };
}

function readablePlan(plan: Plan | null | undefined) {
  if (!plan) return undefined;
  const { price, renews, lastDay, method, months, priceChange, ending, owed } = plan;
  return {
    price: toDecimal(price),
    renews,
    last_day: lastDay,
    ended_by: ending?.by ?? null,
    payment_method: method,
    price_change: priceChange && {
      price: toDecimal(priceChange.price),
      from: priceChange.from,
      is_agreed: priceChange.isAgreed,
    },
    owed: toDecimal(owed),
    months: months.map(({ from, to, state, amount, credited }) => ({
      from,
      to,
      state,
      amount: toDecimal(amount),
      credited: toDecimal(credited),
    })),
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
      landRegisterNumber: spotSecrets.landRegisterNumber,
    })
    .from(spots)
    .innerJoin(spotSecrets, eq(spotSecrets.spotId, spots.id))
    .where(eq(spots.ownerId, ownerId));
  const extrasOf = new Map(extras.map((row) => [row.id, row]));
  const listings = [];
  for await (const listing of eachListing(db, ownerId)) {
    const { keys, notice, declaredAt, sourceUrl, landRegisterNumber } = extrasOf.get(listing.id) ?? {};
    listings.push({
      ...readable(listing),
      photos: photos(keys),
      notice_minutes: notice,
      declared_at: declaredAt,
      land_register_number: landRegisterNumber,
      imported_from: sourceUrl,
    });
  }
  const drafts = await db.select().from(listingDrafts).where(eq(listingDrafts.ownerId, ownerId));
  const closures = await db
    .select({ spot_id: spots.id, during: occupancies.during, source: occupancies.source })
    .from(occupancies)
    .innerJoin(spots, eq(spots.id, occupancies.spotId))
    .where(and(eq(spots.ownerId, ownerId), eq(occupancies.kind, "closure")));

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
    ...(await exportAutomaticClosures(db, ownerId)),
    calendar_feed_url: (await feedLinkOf({ db, settings }, ownerId)) ?? null,
    bookings: eachBookingAt(db, ownerId),
    messages: exportMessages(db, eq(bookings.ownerId, ownerId), "owner"),
    balance_changes: eachBalanceChange(db, ownerId),
    ...(await exportPayouts(db, ownerId)),
    ...(await exportTaxRecords(db, ownerId)),
  };
}

async function* eachBookingAt(db: Database, ownerId: string) {
  const order = [bookings.startsAt, bookings.id];
  const ids = db
    .select({ key: bookings.id })
    .from(bookings)
    .where(and(eq(bookings.ownerId, ownerId), isNotNull(bookings.confirmedAt)))
    .orderBy(...order);
  const read = (some: string[]) =>
    db
      .select({
        reference: bookings.reference,
        spot_id: bookings.spotId,
        status: bookings.status,
        stay: bookings.stay,
        last_day: bookings.lastDay,
        total: bookingTotal(sql`bookings.id`),
      })
      .from(bookings)
      .where(inArray(bookings.id, some))
      .orderBy(...order);
  for await (const { stay, total, ...booking } of inBatches(db, ids, read))
    yield { ...booking, ...stay, total: toDecimal(total) };
}

async function* eachBalanceChange(db: Database, ownerId: string) {
  const ids = db
    .select({ key: ledgerLines.id })
    .from(ledgerLines)
    .where(and(eq(ledgerLines.ownerId, ownerId), eq(ledgerLines.account, "owed_to_owners")))
    .orderBy(ledgerLines.id);
  const read = (some: number[]) =>
    db
      .select({
        at: ledgerEntries.at,
        kind: ledgerEntries.kind,
        booking: bookings.reference,
        debit: ledgerLines.amount,
      })
      .from(ledgerLines)
      .innerJoin(ledgerEntries, eq(ledgerEntries.id, ledgerLines.entryId))
      .leftJoin(bookings, eq(bookings.id, ledgerLines.bookingId))
      .where(inArray(ledgerLines.id, some))
      .orderBy(ledgerLines.id);
  for await (const { debit, ...change } of inBatches(db, ids, read))
    yield { ...change, amount: toDecimal(-debit) };
}

function readable(listing: Partial<Listing>) {
  const prices = (["day_price", "hour_price", "weekend_price", "week_price", "month_price"] as const).map(
    (name) => [name, listing[name] && toDecimal(listing[name])],
  );
  return {
    ...listing,
    ...(Object.fromEntries(prices) as object),
    date_prices: listing.date_prices && writeDatePrices(listing.date_prices),
    opening_hours: listing.opening_hours && writeOpeningHours(listing.opening_hours),
  };
}
