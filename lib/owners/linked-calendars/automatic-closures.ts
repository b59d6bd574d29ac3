import { and, eq, inArray, sql } from "drizzle-orm";
import { addDays, today } from "@/lib/core/brussels-time";
import { type Period, periodOf, wholeDays } from "@/lib/core/stay";
import { occupancies } from "@/lib/listings/availability/tables";
import { spots } from "@/lib/listings/tables";
import { multirangeLiteral } from "@/lib/platform/columns";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { calendarDays } from "../calendar/closed-days";
import type { Occurrence, Reading } from "./read-calendar";

// A calendar and the holidays each keep closures of their own, beside those made by hand. They stop new bookings
// and nothing else: a monthly driver keeps her days, and is credited only when the owner closes them by hand.

export type AutomaticSource = { source: "calendar"; calendarId: string } | { source: "holidays" };

/** From today, as far as her calendar page reaches. That is further than a driver can book. */
export const comingYear = (now: Date): Period =>
  periodOf(wholeDays(today(now), addDays(today(now), calendarDays)));

export const periodOfOccurrence = ({ start, end }: Occurrence): Period => ({
  start: new Date(start),
  end: new Date(end),
});

/** Those that are still hers. The fixed order rules out a deadlock, and a calendar's lock comes after. */
export async function lockSpots(db: Database, ownerId: string, spotIds: string[]): Promise<string[]> {
  const rows = await db
    .select({ id: spots.id })
    .from(spots)
    .where(and(eq(spots.ownerId, ownerId), inArray(spots.id, spotIds)))
    .orderBy(sql`${spots.id} collate "C"`)
    .for("no key update");
  return rows.map(({ id }) => id);
}

/** From today on, one source closes exactly these times. It writes only what differs, under the spots' locks. */
export async function replaceClosures(
  { db, clock }: Store,
  spotIds: string[],
  by: AutomaticSource,
  occurrences: Occurrence[],
): Promise<void> {
  const calendarId = by.source === "calendar" ? by.calendarId : null;
  const past = sql`tstzmultirange(tstzrange(null, ${comingYear(clock.now()).start}))`;
  const coming = sql`${multirangeLiteral(occurrences.map(periodOfOccurrence))}::tstzmultirange - ${past}`;
  for (const spotId of spotIds) {
    await db.execute(sql`
      with stored as (
        select id, during from occupancies
        where spot_id = ${spotId} and source = ${by.source} and calendar_id is not distinct from ${calendarId}
      ), wanted as (
        select unnest(coalesce(range_agg(during), '{}') * ${past} + (${coming})) as during from stored
      ), reopened as (
        delete from occupancies where id in (select id from stored where during not in (table wanted))
      )
      insert into occupancies (spot_id, kind, source, calendar_id, during)
      select ${spotId}, 'closure', ${by.source}, ${calendarId}, during
      from wanted where during not in (select during from stored)`);
  }
}

/** A provider in trouble answers with a calendar without events, which must not reopen what it closed. */
export async function wouldReopenAsEmpty(
  { db, clock }: Store,
  calendarId: string,
  { isEmpty }: Reading,
): Promise<boolean> {
  const isComing = sql`upper(${occupancies.during}) > ${clock.now()}`;
  return isEmpty && (await db.$count(occupancies, and(eq(occupancies.calendarId, calendarId), isComing))) > 0;
}
