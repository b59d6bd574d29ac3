import { and, eq, inArray, sql } from "drizzle-orm";
import { AppError } from "@/lib/core/app-error";
import { addDays, daysBetween, isSkipped, today } from "@/lib/core/brussels-time";
import type { StayInput } from "@/lib/core/parse-stay";
import { readStay } from "@/lib/core/parse-stay";
import type { Period, Stay } from "@/lib/core/stay";
import { neededPeriod, periodOf, wholeDays } from "@/lib/core/stay";
import { occupancies } from "@/lib/listings/availability/tables";
import { spots } from "@/lib/listings/tables";
import { rangeLiteral } from "@/lib/platform/columns";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import type { SpotChoice } from "../own-spots";
import { lockChosenSpots } from "../own-spots";
import { calendarLimits } from "./calendar-limits";
import type { OwnerBooking } from "./owner-bookings";
import { selectOwnerBookings, takingSpace } from "./owner-bookings";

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
    const inTheWay = takingSpace(spotIds, neededPeriod(closure, now));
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
  if (daysBetween(today(now), to) > calendarLimits.daysAhead)
    throw new AppError("too_far_ahead", "closure", { field: "to", params: calendarLimits });
  if (from < addDays(today(now), -calendarLimits.daysAhead) || to < today(now))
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

type Closure = Pick<typeof occupancies.$inferSelect, "id" | "spotId" | "during">;

export const overlaps = (period: Period) => sql`${occupancies.during} && ${rangeLiteral(period)}::tstzrange`;

/** Earliest first. */
export function listClosures(db: Database, spotIds: string[], period: Period): Promise<Closure[]> {
  return db
    .select({ id: occupancies.id, spotId: occupancies.spotId, during: occupancies.during })
    .from(occupancies)
    .where(and(inArray(occupancies.spotId, spotIds), eq(occupancies.kind, "closure"), overlaps(period)))
    .orderBy(occupancies.during);
}

/**
 * Closes or reopens a period. Closures that touch become one, and reopening the middle of one leaves
 * two. Bookings stay as they are; once this returns, no new one can enter a closed period.
 */
async function setClosed(db: Database, spotId: string, period: Period, closed: boolean): Promise<void> {
  const range = sql`${rangeLiteral(period)}::tstzrange`;
  await db.transaction(async (tx) => {
    await tx.select({ id: spots.id }).from(spots).where(eq(spots.id, spotId)).for("no key update");
    await tx.execute(sql`
      with touched as (
        delete from occupancies
        where spot_id = ${spotId} and kind = 'closure' and (during && ${range} or during -|- ${range})
        returning during
      )
      insert into occupancies (spot_id, kind, during)
      select ${spotId}, 'closure', unnest(periods ${closed ? sql`+` : sql`-`} multirange(${range}))
      from (select coalesce(range_agg(during), '{}') as periods from touched) as so_far`);
  });
}
