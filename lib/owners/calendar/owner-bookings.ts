import { and, asc, eq, inArray, type SQL, sql } from "drizzle-orm";
import { calendarSequence } from "@/lib/bookings/calendar-events";
import { type BookingStatus, bookings } from "@/lib/bookings/tables";
import { type Actor, userIdOf } from "@/lib/core/actor";
import type { Cents } from "@/lib/core/money";
import type { Period, Stay } from "@/lib/core/stay";
import { overlaps } from "@/lib/listings/availability/closures";
import { occupancies } from "@/lib/listings/availability/tables";
import { keptAccess, spots } from "@/lib/listings/tables";
import type { Store } from "@/lib/platform/context";
import { calendarLimits } from "./calendar-limits";

/** What an owner may know of a booking: never the driver's address, phone number or pass. */
export interface OwnerBooking {
  id: string;
  reference: string;
  status: BookingStatus;
  spotId: string;
  spotName: string;
  /** Where the driver still comes, if the listing has moved since. */
  formerAddress: string | null;
  stay: Stay;
  /** Only once it was paid. */
  plate: string | null;
  /** After refunds, whether or not it was paid out. */
  share: Cents;
  isCancellable: boolean;
  /** The spot is closed during some of what is left of it. */
  duringClosure: boolean;
  /** Of its event in a calendar. */
  sequence: number;
}

export const isStanding = inArray(bookings.status, ["held", "confirmed"]);

/** Goes by the space, so that the time held by an unpaid extension counts too. */
export const takingSpace = (spotIds: string[], period: Period) =>
  sql`${bookings.id} in (select id from ${occupancies} where ${inArray(occupancies.spotId, spotIds)} and ${overlaps(period)})`;

export const duringClosure = (now: Date) => sql<boolean>`exists (
        select from occupancies taken join occupancies closure using (spot_id)
        where taken.id = ${bookings.id} and closure.kind = 'closure'
          and closure.during && taken.during * tstzrange(${now}, null))`;

/** The actor's own bookings that meet a condition, earliest first unless `order` is `desc`. */
export function selectOwnerBookings(
  { db, clock }: Store,
  actor: Actor,
  condition: SQL | undefined,
  { limit = calendarLimits.bookings, offset = 0, order = asc } = {},
): Promise<OwnerBooking[]> {
  const now = clock.now();
  return db
    .select({
      id: bookings.id,
      reference: bookings.reference,
      status: bookings.status,
      spotId: bookings.spotId,
      spotName: sql<string>`coalesce(${spots.name}, ${bookings.place} ->> 'name')`,
      formerAddress: sql<
        string | null
      >`${keptAccess.street} || coalesce(' ' || ${keptAccess.houseNumber}, '') || ', ' || ${keptAccess.city}`,
      stay: bookings.stay,
      plate: sql<string | null>`case when ${bookings.confirmedAt} is not null then ${bookings.plate} end`,
      share: sql<number>`(
        select -coalesce(sum(line.amount), 0)::integer
        from ledger_lines line join ledger_entries entry on entry.id = line.entry_id
        where line.booking_id = ${bookings.id} and line.account = 'owed_to_owners'
          and entry.kind <> 'transfer')`,
      isCancellable: sql<boolean>`${isStanding} and ${bookings.endsAt} > ${now}`,
      duringClosure: duringClosure(now),
      // The event bears the spot's name, so it changes with the listing too.
      sequence: sql<number>`${calendarSequence}
        + greatest(0, ceil(extract(epoch from ${spots.updatedAt} - ${bookings.createdAt})))::integer`,
    })
    .from(bookings)
    .leftJoin(spots, eq(spots.id, bookings.spotId))
    .leftJoin(keptAccess, eq(keptAccess.bookingId, bookings.id))
    .where(and(eq(bookings.ownerId, userIdOf(actor)), condition))
    .orderBy(order(bookings.startsAt), bookings.id)
    .limit(limit)
    .offset(offset);
}
