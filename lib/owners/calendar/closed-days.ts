import { and, eq, inArray, sql } from "drizzle-orm";
import { bookings } from "@/lib/bookings/tables";
import { AppError } from "@/lib/core/app-error";
import { addDays, daysBetween, isSkipped, today } from "@/lib/core/brussels-time";
import { readStay, type StayInput } from "@/lib/core/parse-stay";
import { neededPeriod, type Period, periodOf, type Stay, wholeDays } from "@/lib/core/stay";
import { occupancies } from "@/lib/listings/availability/tables";
import { rangeLiteral } from "@/lib/platform/columns";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { lockChosenSpots, type SpotChoice } from "../own-spots";
import { type OwnerBooking, selectOwnerBookings } from "./owner-bookings";

// An owner closes days, or hours of them, by storing a closure: an occupancy that takes all of a spot's
// spaces. In schema.sql, `full_periods` counts it, and `is_offered` keeps search and checkout out of those.

/** How far from today the calendar reaches, either way. */
export const calendarDays = 365;

/**
 * Stops new bookings at once, and cancels none: those in the way come back, for the owner to keep or
 * cancel. Under the spots' locks, a checkout that races this is either refused or among them.
 */
export function closeSpots(
  { db, clock }: Store,
  input: SpotChoice & StayInput,
): Promise<{ closure: Stay; affected: OwnerBooking[] }> {
  const now = clock.now();
  return db.transaction(async (tx) => {
    const spotIds = await lockChosenSpots(tx, input);
    const closure = parseClosure(input, now);
    for (const id of spotIds) await setClosed(tx, id, periodOf(closure), true);
    // Goes by the space, so that the time held by an unpaid extension counts too.
    const inTheWay = sql`${bookings.id} in (select booking_id from ${occupancies}
      where ${inArray(occupancies.spotId, spotIds)} and ${overlaps(neededPeriod(closure, now))})`;
    return { closure, affected: await selectOwnerBookings({ db: tx, clock }, input.actor, inTheWay) };
  });
}

/** Takes a period out of the spots' closures. Their weekly hours still apply. */
export function reopenSpots({ db, clock }: Store, input: SpotChoice & StayInput): Promise<Stay> {
  return db.transaction(async (tx) => {
    const spotIds = await lockChosenSpots(tx, input);
    const reopened = parseClosure(input, clock.now());
    for (const id of spotIds) await setClosed(tx, id, periodOf(reopened), false);
    return reopened;
  });
}

/** A closure is written like a stay, but may be shorter, longer and further ahead, and may have begun. */
function parseClosure(input: StayInput, now: Date): Stay {
  const closure = readStay(input, now);
  const { from, to, start_time, end_time } = closure;
  const lastField = end_time && from === to ? "end_time" : "to";
  if (daysBetween(today(now), to) > calendarDays)
    throw new AppError("too_far_ahead", "closure", { field: "to", params: { daysAhead: calendarDays } });
  if (from < addDays(today(now), -calendarDays) || to < today(now))
    throw new AppError("start_in_past", "closure", { field: "from" });
  if (start_time && isSkipped(from, start_time))
    throw new AppError("invalid_time", "skipped", { field: "start_time" });
  if (end_time && isSkipped(to, end_time))
    throw new AppError("invalid_time", "skipped", { field: "end_time" });
  if (`${to} ${end_time ?? "24:00"}` <= `${from} ${start_time ?? "00:00"}`)
    throw new AppError("end_before_start", "closure", { field: lastField });
  if (periodOf(closure).end <= now) throw new AppError("start_in_past", "closure", { field: lastField });
  return inWholeDays(closure);
}

/** Drops the hours of what runs from midnight to midnight. */
export function inWholeDays(stay: Stay): Stay {
  return stay.start_time === "00:00" && stay.end_time === "24:00" ? wholeDays(stay.from, stay.to) : stay;
}

/** Earliest first. */
export function listClosures(db: Database, spotIds: string[], period: Period) {
  return db
    .select({ spotId: occupancies.spotId, during: occupancies.during })
    .from(occupancies)
    .where(and(inArray(occupancies.spotId, spotIds), eq(occupancies.kind, "closure"), overlaps(period)))
    .orderBy(occupancies.during);
}

/** Closures that touch become one, and reopening the middle of one leaves two. The caller holds the spot's lock. */
async function setClosed(db: Database, spotId: string, period: Period, closed: boolean): Promise<void> {
  const range = sql`${rangeLiteral(period)}::tstzrange`;
  await db.execute(sql`
    with touched as (
      delete from occupancies
      where spot_id = ${spotId} and kind = 'closure' and (during && ${range} or during -|- ${range})
      returning during
    )
    insert into occupancies (spot_id, kind, during)
    select ${spotId}, 'closure', unnest(periods ${closed ? sql`+` : sql`-`} multirange(${range}))
    from (select coalesce(range_agg(during), '{}') as periods from touched) as so_far`);
}

const overlaps = (period: Period) => sql`${occupancies.during} && ${rangeLiteral(period)}::tstzrange`;
