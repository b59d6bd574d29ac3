import { and, eq, inArray, isNotNull, lt, ne, type SQL, sql } from "drizzle-orm";
import { supportCases } from "@/lib/bookings/cases/tables";
import { eventsWithNote } from "@/lib/bookings/event-details";
import { eraseThreads } from "@/lib/bookings/messages/export-and-erase";
import { queueForgetting } from "@/lib/bookings/monthly/forget-method";
import { plans } from "@/lib/bookings/monthly/tables";
import { bookingEvents, bookings } from "@/lib/bookings/tables";
import { dayMs } from "@/lib/core/brussels-time";
import { terms } from "@/lib/core/terms";
import { eraseReportsBy } from "@/lib/listings/checks/report-listing";
import { reviews } from "@/lib/listings/tables";
import { payments, refunds } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { stillRenews } from "./deletion-blockers";

/** Purges plates and contact details on the schedule that the privacy page states. */
export async function erasePastDrivers({ db, clock }: Store): Promise<void> {
  const cutoff = new Date(clock.now().getTime() - terms.driverDetailsKeptDays * dayMs);
  const which = sql`${lt(bookings.endsAt, cutoff)} and ${ne(bookings.email, "")} and not ${stillRenews}`;
  await db.transaction((tx) => eraseDriverDetails(tx, which));
}

const idsOf = (db: Database, which: SQL) => db.select({ id: bookings.id }).from(bookings).where(which);

/** Takes a driver out of her bookings, and erases her reports of listings. Amounts, dates and Stripe's ids stay. */
export async function eraseDriverOnBookings(db: Database, email: string): Promise<void> {
  const which = eq(bookings.email, email);
  await eraseReportsBy(db, email);
  await db.delete(reviews).where(inArray(reviews.bookingId, idsOf(db, which)));
  await eraseDriverDetails(db, which);
}

/** Everything in these bookings that says who parked. A review names nobody, and stays. */
async function eraseDriverDetails(db: Database, which: SQL): Promise<void> {
  const ids = idsOf(db, which);
  await db
    .update(supportCases)
    .set({ message: null, answer: null, resolution: null })
    .where(inArray(supportCases.bookingId, ids));
  await db
    .update(bookingEvents)
    .set({ details: {} })
    .where(and(inArray(bookingEvents.bookingId, ids), eq(bookingEvents.kind, "plate_changed")));
  await db
    .update(payments)
    .set({ sessionRequest: null, fingerprint: null, idempotencyKey: null, checkoutUrl: null })
    .where(inArray(payments.bookingId, ids));
  await forgetSavedMethods(db, which);
  await eraseNotes(db, which);
  await eraseThreads(db, which);
  // New keys, so that the links in her old mail open nothing.
  const unknowable = sql`gen_random_uuid()::text`;
  await db
    .update(bookings)
    .set({
      email: "",
      phone: null,
      plate: "",
      company: null,
      search: {},
      browserKey: null,
      addressKey: null,
      pass: unknowable,
      token: unknowable,
    })
    .where(which);
}

/** Here and at Stripe. The sweep of renewals does the same as soon as a stay collects nothing more. */
async function forgetSavedMethods(db: Database, which: SQL): Promise<void> {
  const isHers = inArray(plans.bookingId, idsOf(db, which));
  for (const { method } of await db.select().from(plans).where(isHers)) await queueForgetting(db, method);
  await db.update(plans).set({ method: null }).where(isHers);
  await db
    .update(payments)
    .set({ chargeRequest: sql`jsonb_set(${payments.chargeRequest}, '{method,last4}', '""')` })
    .where(and(inArray(payments.bookingId, idsOf(db, which)), isNotNull(payments.chargeRequest)));
}

/** Leaves of her spots, in drivers' bookings, only the street and the point that were public. */
export async function eraseOwnerOnBookings(db: Database, ownerId: string): Promise<void> {
  const which = eq(bookings.ownerId, ownerId);
  const { place } = bookings;
  await eraseNotes(db, which);
  await eraseThreads(db, which);
  await db
    .update(bookings)
    .set({
      place: sql`${place} || jsonb_build_object(
        'name', ${place}->'street', 'houseNumber', null, 'directions', null,
        'latitude', round((${place}->'latitude')::numeric, 3),
        'longitude', round((${place}->'longitude')::numeric, 3))`,
    })
    .where(which);
}

/** Why a booking was cancelled or refunded is free text, by or about either party. */
async function eraseNotes(db: Database, which: SQL): Promise<void> {
  const ids = idsOf(db, which);
  await db.update(refunds).set({ note: null }).where(inArray(refunds.bookingId, ids));
  await db
    .update(bookingEvents)
    .set({ details: sql`${bookingEvents.details} - 'reason'` })
    .where(and(inArray(bookingEvents.bookingId, ids), inArray(bookingEvents.kind, eventsWithNote)));
}
