import { and, eq, inArray, sql } from "drizzle-orm";
import { z } from "zod";
import {
  announceReopening,
  type ClosureCredit,
  creditClosures,
  previewClosureCredits,
} from "@/lib/bookings/monthly/credits";
import { bookings } from "@/lib/bookings/tables";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { addDays, daysBetween, isSkipped, today } from "@/lib/core/brussels-time";
import { optional, parseInput } from "@/lib/core/input";
import { readStay, type StayInput } from "@/lib/core/parse-stay";
import { amountInput } from "@/lib/core/public-price";
import { fromThisQuarter, type Period, periodOf, type Stay, wholeDays } from "@/lib/core/stay";
import { occupancies } from "@/lib/listings/availability/tables";
import { rangeLiteral } from "@/lib/platform/columns";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { linkedCalendars } from "../linked-calendars/tables";
import { chosenSpotIds, findOwnSpot, lockChosenSpots, type SpotChoice } from "../own-spots";
import {
  type BookingPage,
  hersToDecide,
  isMonthly,
  isStanding,
  lastsBeyond,
  pageOfBookings,
} from "./owner-bookings";

// An owner closes days, or hours of them, by storing a closure: an occupancy that takes all of a spot's
// spaces. In schema.sql, `full_periods` counts it, and `is_offered` keeps search and checkout out of those.
// This file changes only those made by hand: a linked calendar and the holidays keep their own.

/** How far from today the calendar reaches, either way. */
export const calendarDays = 365;

export interface Closing {
  closure: Stay;
  /** What monthly drivers get back for their closed days. */
  credits: ClosureCredit[];
  /** The other bookings in the way, for the owner to keep or cancel. */
  affected: BookingPage;
}

const closingInput = z.object({ expected_credit: optional(amountInput) });

/**
 * Stops new bookings at once, credits monthly drivers, and cancels nothing. Under the spots' locks, a checkout that
 * races this is either refused or among those affected. If it costs more than `expected_credit`, nothing is closed.
 */
export function closeSpots(
  { db, clock }: Store,
  input: SpotChoice & StayInput & { expected_credit?: unknown },
): Promise<Closing> {
  return db.transaction(async (tx) => {
    const store = { db: tx, clock };
    await lockMonthlyStays(store, input);
    const spotIds = await lockChosenSpots(tx, input);
    const closure = parseClosure(input, clock.now());
    const { expected_credit = Number.POSITIVE_INFINITY } = parseInput(closingInput, input);
    const credits = await creditClosures(store, spotIds, periodOf(closure));
    if (sumCredits(credits).credit > expected_credit) throw new AppError("price_changed", "closure");
    for (const id of spotIds) await setClosed(tx, id, periodOf(closure), true);
    return { closure, credits, affected: await listInTheWay(store, input.actor, spotIds, closure) };
  });
}

/** What `closeSpots` would do. */
export async function previewClosure(
  context: Store,
  input: SpotChoice & StayInput & { page?: unknown },
): Promise<Closing> {
  const spotIds = chosenSpotIds(input);
  for (const id of spotIds) await findOwnSpot(context, input.actor, id);
  const closure = parseClosure(input, context.clock.now());
  return {
    closure,
    credits: await previewClosureCredits(context, spotIds, periodOf(closure)),
    affected: await listInTheWay(context, input.actor, spotIds, closure, input.page),
  };
}

export const sumCredits = (credits: ClosureCredit[]) => ({
  credit: credits.reduce((sum, { credit }) => sum + credit, 0),
  share: credits.reduce((sum, { share }) => sum + share, 0),
});

/** A booking's lock comes before its spot's. Holds are locked too, so that none is confirmed in between. */
async function lockMonthlyStays({ db, clock }: Store, choice: SpotChoice): Promise<void> {
  const atHerSpots = and(
    eq(bookings.ownerId, userIdOf(choice.actor)),
    inArray(bookings.spotId, chosenSpotIds(choice)),
  );
  await db
    .select({ id: bookings.id })
    .from(bookings)
    .where(and(atHerSpots, isStanding, isMonthly, lastsBeyond(clock.now())))
    .orderBy(bookings.id)
    .for("no key update");
}

/** Goes by the space, so that the time held by an unpaid extension counts too. */
function listInTheWay(store: Store, actor: Actor, spotIds: string[], closure: Stay, page?: unknown) {
  const coming = fromThisQuarter(periodOf(closure), store.clock.now());
  const inTheWay = sql`${bookings.id} = any(array(select booking_id from ${occupancies}
    where ${inArray(occupancies.spotId, spotIds)} and ${overlaps(coming)}))`;
  return pageOfBookings(store, actor, and(inTheWay, hersToDecide(actor)), page);
}

/** Takes a period out of the closures made by hand. The others, and the weekly hours, still apply. */
export function reopenSpots({ db, clock }: Store, input: SpotChoice & StayInput): Promise<Stay> {
  return db.transaction(async (tx) => {
    const store = { db: tx, clock };
    await lockMonthlyStays(store, input);
    const spotIds = await lockChosenSpots(tx, input);
    const reopened = parseClosure(input, clock.now());
    await announceReopening(store, spotIds, periodOf(reopened), async () => {
      for (const id of spotIds) await setClosed(tx, id, periodOf(reopened), false);
    });
    return reopened;
  });
}

/** A closure is written like a stay, but may be shorter, longer and further ahead, and may have begun. */
function parseClosure(input: StayInput, now: Date): Stay {
  const closure = readStay({ ...input, weekdays: null, except: null, monthly: null }, now);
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

/** Earliest first, each with what made it. */
export function listClosureSources(db: Database, spotIds: string[], period: Period) {
  const { spotId, during, source } = occupancies;
  return db
    .select({ spotId, during, source, calendarName: linkedCalendars.name })
    .from(occupancies)
    .leftJoin(linkedCalendars, eq(linkedCalendars.id, occupancies.calendarId))
    .where(and(inArray(spotId, spotIds), eq(occupancies.kind, "closure"), overlaps(period)))
    .orderBy(during);
}

/** Whether any of a period is closed at one of the chosen spots, such as by a calendar after she reopened it. */
export async function isAnyClosed(context: Store, choice: SpotChoice, stay: Stay): Promise<boolean> {
  const spotIds = chosenSpotIds(choice);
  for (const id of spotIds) await findOwnSpot(context, choice.actor, id);
  return (await listClosures(context.db, spotIds, periodOf(stay))).length > 0;
}

/** Closures that touch become one, and reopening the middle of one leaves two. The caller holds the spot's lock. */
async function setClosed(db: Database, spotId: string, period: Period, closed: boolean): Promise<void> {
  const range = sql`${rangeLiteral(period)}::tstzrange`;
  await db.execute(sql`
    with touched as (
      delete from occupancies
      where spot_id = ${spotId} and kind = 'closure' and source is null
        and (during && ${range} or during -|- ${range})
      returning during
    )
    insert into occupancies (spot_id, kind, during)
    select ${spotId}, 'closure', unnest(periods ${closed ? sql`+` : sql`-`} multirange(${range}))
    from (select coalesce(range_agg(during), '{}') as periods from touched) as so_far`);
}

const overlaps = (period: Period) => sql`${occupancies.during} && ${rangeLiteral(period)}::tstzrange`;
