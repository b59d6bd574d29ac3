import { and, desc, eq, inArray, sql } from "drizzle-orm";
import { bookings } from "@/lib/bookings/tables";
import { type Actor, userIdOf } from "@/lib/core/actor";
import type { Day } from "@/lib/core/brussels-time";
import { joined } from "@/lib/core/periods";
import { type Stay, stayDuring } from "@/lib/core/stay";
import { occupancies } from "@/lib/listings/availability/tables";
import { spots } from "@/lib/listings/tables";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { inWholeDays } from "../calendar/closed-days";
import { type BookingPage, isMonthly, pageOfBookings } from "../calendar/owner-bookings";
import { asId } from "../own-spots";
import { periodOfOccurrence } from "./automatic-closures";
import { meets } from "./clashes";
import { type CalendarChoice, findOwnCalendar, listSavedCalendars } from "./own-calendars";
import { comingHolidays, listHolidaySpots } from "./public-holidays";
import { holidaySpots, type LinkedCalendarRow } from "./tables";

export interface LinkableSpot {
  id: string;
  name: string;
  reference: string;
  /** Any closure ahead keeps new monthly drivers away. */
  isLetByMonth: boolean;
}

/** Never its address. */
export interface LinkedCalendar
  extends Pick<LinkedCalendarRow, "id" | "name" | "filter" | "syncedAt" | "problem"> {
  spots: LinkableSpot[];
}

export interface Holidays {
  days: Day[];
  /** Of the spots that were asked about. */
  closedSpots: number;
  isLetByMonth: boolean;
}

/** Her calendars, and what holds on public holidays for some of her spots. */
export async function viewAutomaticClosures(
  { db, clock }: Store,
  input: { actor: Actor; spotIds: string[] },
): Promise<{ calendars: LinkedCalendar[]; holidays: Holidays }> {
  const ownerId = userIdOf(input.actor);
  const calendars = [];
  for (const row of await listSavedCalendars(db, ownerId)) calendars.push(await describe(db, row));
  const shown = await findSpots(db, ownerId, input.spotIds);
  const closed = await listHolidaySpots(
    db,
    shown.map(({ id }) => id),
  );
  const isLetByMonth = shown.some((spot) => spot.isLetByMonth);
  return {
    calendars,
    holidays: { days: comingHolidays(clock.now()), closedSpots: closed.length, isLetByMonth },
  };
}

const maxSpotsOffered = 500;

/** The spots to choose from, and the calendar that she is changing, if any. */
export async function viewCalendarForm({ db }: Store, input: CalendarChoice & { spot_id?: string }) {
  const row = input.calendar_id ? await findOwnCalendar(db, input) : undefined;
  const wanted = row?.spotIds ?? [asId(input.spot_id)];
  const choices = await selectSpots(db)
    .where(eq(spots.ownerId, userIdOf(input.actor)))
    .orderBy(desc(inArray(spots.id, wanted)), spots.name, spots.reference)
    .limit(maxSpotsOffered);
  return {
    calendar: row && (await describe(db, row)),
    choices: choices.map((spot) => ({ ...spot, isChosen: choices.length === 1 || wanted.includes(spot.id) })),
  };
}

export interface CalendarPreview extends LinkedCalendar {
  isChange: boolean;
  /** Events that touch are one. */
  closures: Stay[];
  /** The bookings that it meets. */
  affected: BookingPage;
  affectsMonthly: boolean;
}

/** Undefined once it is saved. */
export async function viewPreview(
  store: Store,
  choice: CalendarChoice & { page?: unknown },
): Promise<CalendarPreview | undefined> {
  const row = await findOwnCalendar(store.db, choice);
  if (!row.preview) return undefined;
  const now = store.clock.now();
  const coming = joined(row.preview.map(periodOfOccurrence)).filter(({ end }) => end > now);
  const taken = store.db
    .select({ id: occupancies.bookingId })
    .from(occupancies)
    .where(meets(row.spotIds, coming, now));
  const isPaid = eq(bookings.status, "confirmed");
  const met = and(isPaid, sql`${bookings.id} = any(array${taken})`);
  const monthly = and(
    eq(bookings.ownerId, userIdOf(choice.actor)),
    isMonthly,
    isPaid,
    inArray(bookings.id, taken),
  );
  return {
    ...(await describe(store.db, row)),
    isChange: row.replaces !== null,
    closures: coming.map((period) => inWholeDays(stayDuring(period))),
    affected: await pageOfBookings(store, choice.actor, met, choice.page),
    affectsMonthly: (await store.db.$count(bookings, monthly)) > 0,
  };
}

/** For her account's export. An address opens her whole calendar, so it is left out, like a password. */
export async function exportAutomaticClosures(db: Database, ownerId: string) {
  const onHolidays = await db
    .select({ id: spots.id })
    .from(holidaySpots)
    .innerJoin(spots, eq(spots.id, holidaySpots.spotId))
    .where(eq(spots.ownerId, ownerId));
  return {
    linked_calendars: (await listSavedCalendars(db, ownerId)).map((calendar) => ({
      provider: calendar.name,
      spot_ids: calendar.spotIds,
      ...calendar.filter,
      synced_at: calendar.syncedAt,
      problem: calendar.problem,
    })),
    closed_on_holidays: onHolidays.map(({ id }) => id),
  };
}

async function describe(db: Database, row: LinkedCalendarRow): Promise<LinkedCalendar> {
  const { id, name, filter, syncedAt, problem } = row;
  return { id, name, filter, syncedAt, problem, spots: await findSpots(db, row.ownerId, row.spotIds) };
}

function findSpots(db: Database, ownerId: string, ids: string[]): Promise<LinkableSpot[]> {
  return selectSpots(db)
    .where(and(eq(spots.ownerId, ownerId), inArray(spots.id, ids)))
    .orderBy(spots.name, spots.reference);
}

function selectSpots(db: Database) {
  const { id, name, reference } = spots;
  return db
    .select({ id, name, reference, isLetByMonth: sql<boolean>`${spots.monthPrice} is not null` })
    .from(spots);
}
