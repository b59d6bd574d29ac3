import type { SQL } from "drizzle-orm";
import { and, asc, desc, eq, gt, inArray, isNotNull, not, sql } from "drizzle-orm";
import { z } from "zod";
import { describeCaseToOwner, readCases } from "@/lib/bookings/cases/read-cases";
import { listMoves } from "@/lib/bookings/changes/read-moves";
import { findById } from "@/lib/bookings/find-booking";
import { unreadCount } from "@/lib/bookings/messages/read-messages";
import { describeOwnerMoney, ownerRefundFacts } from "@/lib/bookings/money/describe-money";
import { readMoney } from "@/lib/bookings/money/read-money";
import { normalisePlate } from "@/lib/bookings/plate";
import type { BookingStatus } from "@/lib/bookings/tables";
import { bookings, isRecurringBooking, lastsUntil } from "@/lib/bookings/tables";
import type { Actor } from "@/lib/core/actor";
import { userIdOf } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import type { Day } from "@/lib/core/brussels-time";
import { fallbackLanguage, languageOf } from "@/lib/core/language";
import type { Cents } from "@/lib/core/money";
import type { Stay } from "@/lib/core/stay";
import { keptAccess, spots } from "@/lib/listings/tables";
import { readHeldBack, readRefundable } from "@/lib/payments/refundable";
import type { Store } from "@/lib/platform/context";
import { findOwnSpot } from "../own-spots";
import { pageOf } from "../page-of";
import { nextPeriod } from "./booked-days";

/** What an owner may know of a booking: never the driver's address or pass. Her phone number is the thread's to show. */
export interface OwnerBooking {
  id: string;
  reference: string;
  status: BookingStatus;
  spotId: string;
  spotName: string;
  /** Where the driver still comes, if the spot has moved since. */
  formerAddress: string | null;
  stay: Stay;
  /** Of a monthly stay that no longer renews. */
  lastDay: Day | null;
  /** Of a pattern: the period that is under way, or else the next. */
  next?: Stay;
  /** Only once it was paid. */
  plate: string | null;
  /** After refunds, whether or not it was paid out. */
  share: Cents;
  /** A monthly stay that has begun takes notice instead. */
  isCancellable: boolean;
  /** The spot is closed during some of what is left of it. For a monthly stay, only by hand. */
  duringClosure: boolean;
  unreadMessages: number;
}

const pageSize = 25;

/**
 * The bookings and holds that have yet to end, of one spot or of all. With `closed`, only those in a
 * closure. With `past`, the paid ones that have ended or were cancelled, latest first. A `query`
 * finds paid ones at any time by their plate or reference, however it is spaced.
 */
export async function listOwnerBookings(
  context: Store,
  input: {
    actor: Actor;
    spot_id?: unknown;
    page?: unknown;
    closed?: unknown;
    past?: unknown;
    query?: unknown;
  },
): Promise<BookingPage & { spotName?: string }> {
  const { actor } = input;
  const now = context.clock.now();
  const spot = input.spot_id ? await findOwnSpot(context, actor, input.spot_id) : undefined;
  const query = typeof input.query === "string" ? normalisePlate(input.query) : "";
  const atSpot = spot && eq(bookings.spotId, spot.id);
  const isComing = sql`(${isStanding} and ${lastsBeyond(now)})`;
  const isPaid = isNotNull(bookings.confirmedAt);
  const listed = query
    ? and(isPaid, matches(query))
    : and(
        input.past ? and(isPaid, not(isComing)) : isComing,
        input.closed ? and(inClosure(actor, now), hersToDecide(actor)) : undefined,
      );
  const order = query || input.past ? desc : asc;
  return {
    ...(await pageOfBookings(context, actor, and(atSpot, listed), input.page, order)),
    spotName: spot?.name,
  };
}

function matches(query: string): SQL {
  // An erased plate is empty, and so is a query of punctuation alone.
  const bare = sql`nullif(bare_plate(${query}), '')`;
  return sql`(${bookings.reference} = ${bare} or bare_plate(${bookings.plate}) = ${bare})`;
}

/** Starts from her closures, which are fewer than her bookings. */
const inClosure = (actor: Actor, now: Date) => sql`${bookings.id} in (
  select taken.booking_id from ${spots}
  join occupancies closure on closure.spot_id = ${spots.id} and closure.kind = 'closure'
  join occupancies taken on taken.spot_id = ${spots.id} and taken.during && closure.during * tstzrange(${now}, null)
  where ${spots.ownerId} = ${userIdOf(actor)} and upper(closure.during) > ${now})`;

export interface BookingPage {
  bookings: OwnerBooking[];
  /** On all pages together. */
  count: number;
  page: number;
  pages: number;
}

/** A page of the actor's own bookings that meet a condition, earliest first unless `order` is `desc`. */
export async function pageOfBookings(
  context: Store,
  actor: Actor,
  condition: SQL | undefined,
  asked?: unknown,
  order = asc,
): Promise<BookingPage> {
  const { db } = context;
  const hers = and(eq(bookings.ownerId, userIdOf(actor)), condition);
  const count = await db.$count(bookings, hers);
  const { page, pages, limit, offset } = pageOf(asked, count, pageSize);
  // First only the ids, or each row that is skipped would have its details worked out too.
  const ids = db
    .select({ id: bookings.id })
    .from(bookings)
    .where(hers)
    .orderBy(order(bookings.startsAt), bookings.id)
    .limit(limit)
    .offset(offset);
  const shown = sql`${bookings.id} = any(array${ids})`;
  return {
    bookings: count > 0 ? await selectOwnerBookings(context, actor, shown, order) : [],
    count,
    page,
    pages,
  };
}

/** One of her bookings, with its cases and refunds, and what the driver would get back if she cancelled it. */
export async function viewOwnerBooking(
  context: Store,
  input: { actor: Actor; booking_id: unknown; language?: unknown },
) {
  const booking = await findOwnerBooking(context, input);
  const { db } = context;
  const language = languageOf(input.language) ?? fallbackLanguage;
  const row = await findById(db, booking.id);
  const reports = (await readCases(db, row)).filter(({ problem }) => problem !== "overstay");
  const cases = reports.map((report) => {
    const { problem, message, openedAt, closedAt } = report;
    return { problem, message, openedAt, isOpen: !closedAt, standing: describeCaseToOwner(report, language) };
  });
  const refundFacts = await ownerRefundFacts(db, row, language);
  const money = await readMoney(db, row);
  const isEventful = cases.length + refundFacts.length > 0 || money.hasOpenDispute;
  return {
    ...booking,
    cases,
    refundFacts,
    movedFrom: (await listMoves(db, booking.id)).at(-1)?.before,
    aboutMoney: isEventful ? describeOwnerMoney(money, language) : [],
    refund: await readRefundable(db, booking.id),
    afterDispute: await readHeldBack(db, booking.id),
  };
}

/** Someone else's looks like one that does not exist. */
export async function findOwnerBooking(
  context: Store,
  input: { actor: Actor; booking_id: unknown },
): Promise<OwnerBooking> {
  const { data: id } = z.uuid().safeParse(input.booking_id);
  const [booking] = id ? await selectOwnerBookings(context, input.actor, eq(bookings.id, id)) : [];
  if (!booking) throw new AppError("not_found", "general");
  return booking;
}

export const isStanding = inArray(bookings.status, ["held", "confirmed"]);

export const isMonthly = sql`(${isRecurringBooking} and ${bookings.stay} ? 'monthly')`;

/** Whether the owner has to keep or cancel it in a closure. A monthly driver is credited instead. */
const needsDecision = sql`not (${isMonthly} and ${bookings.status} = 'confirmed')`;

/** The same for a long list of her bookings, of which it reads only the monthly ones. */
export const hersToDecide = (actor: Actor) => sql`${bookings.id} not in (
  select id from ${bookings} where owner_id = ${userIdOf(actor)} and not ${needsDecision})`;

export const lastsBeyond = (instant: Date) => gt(lastsUntil, instant);

const duringClosure = (now: Date) => sql<boolean>`exists (
        select from occupancies taken join occupancies closure using (spot_id)
        where taken.booking_id = ${bookings.id} and closure.kind = 'closure'
          and (closure.source is null or ${needsDecision})
          and closure.during && taken.during * tstzrange(${now}, null))`;

/** With a left join on `spots`. */
export const spotName = sql<string>`coalesce(${spots.name}, ${bookings.place} ->> 'name')`;

async function selectOwnerBookings(
  { db, clock }: Store,
  actor: Actor,
  condition: SQL | undefined,
  order = asc,
): Promise<OwnerBooking[]> {
  const now = clock.now();
  const rows = await db
    .select({
      id: bookings.id,
      reference: bookings.reference,
      status: bookings.status,
      spotId: bookings.spotId,
      spotName,
      formerAddress: sql<
        string | null
      >`${keptAccess.street} || coalesce(' ' || ${keptAccess.houseNumber}, '') || ', ' || ${keptAccess.city}`,
      stay: bookings.stay,
      lastDay: bookings.lastDay,
      plate: sql<string | null>`case when ${bookings.confirmedAt} is not null then ${bookings.plate} end`,
      share: sql<number>`(
        select -coalesce(sum(line.amount), 0)::integer
        from ledger_lines line join ledger_entries entry on entry.id = line.entry_id
        where line.booking_id = ${bookings.id} and line.account = 'owed_to_owners'
          and entry.kind <> 'transfer')`,
      isCancellable: sql<boolean>`${isStanding} and ${bookings.endsAt} > ${now}
        and (${needsDecision} or ${bookings.startsAt} > ${now})`,
      duringClosure: duringClosure(now),
      unreadMessages: unreadCount("owner"),
    })
    .from(bookings)
    .leftJoin(spots, eq(spots.id, bookings.spotId))
    .leftJoin(keptAccess, eq(keptAccess.bookingId, bookings.id))
    .where(and(eq(bookings.ownerId, userIdOf(actor)), condition))
    .orderBy(order(bookings.startsAt), bookings.id);
  return rows.map((row) => ({ ...row, next: row.status === "confirmed" ? nextPeriod(row, now) : undefined }));
}

/** The drivers who park at one of her spots by the month, also those who have a last day ahead. */
export function countMonthlyStays({ db, clock }: Store, actor: Actor, spotId: string): Promise<number> {
  return db.$count(
    bookings,
    and(
      eq(bookings.ownerId, userIdOf(actor)),
      eq(bookings.spotId, spotId),
      eq(bookings.status, "confirmed"),
      isMonthly,
      lastsBeyond(clock.now()),
    ),
  );
}
