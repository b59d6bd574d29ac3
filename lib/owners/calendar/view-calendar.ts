import { and, eq, gt, inArray, lt } from "drizzle-orm";
import { bookings } from "@/lib/bookings/tables";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { addDays, type Day, isDay, type Time, wallClock, weekdayOf } from "@/lib/core/brussels-time";
import type { ListingStatus } from "@/lib/core/spot";
import { periodOf, type Stay, stayDuring, wholeDays } from "@/lib/core/stay";
import { rangesByWeekday, type TimeRange } from "@/lib/core/weekly-hours";
import { type SpotRow, spots } from "@/lib/listings/tables";
import type { Store } from "@/lib/platform/context";
import { findOwnSpot, maxChosenSpots } from "../own-spots";
import { pageOf } from "../page-of";
import { calendarDays, inWholeDays, listClosures } from "./closed-days";
import { isStanding, type OwnerBooking, selectOwnerBookings } from "./owner-bookings";

export interface CalendarSpot {
  id: string;
  name: string;
  reference: string;
  status: ListingStatus;
  noticeMinutes: number;
}

/** One spot on one day. */
export interface SpotDay extends CalendarSpot {
  /** From its weekly hours. */
  hours: TimeRange[];
  /** Cut to this day. */
  closures: Stay[];
  isClosed: boolean;
}

export interface CalendarDay {
  day: Day;
  bookings: number;
  /** `off` is outside the weekly hours; `partly` is closed for some hours, or for some spots. */
  state: "open" | "partly" | "closed" | "off";
}

export interface CalendarView {
  /** A page of her spots to choose from. */
  choices: { spots: CalendarSpot[]; page: number; pages: number };
  /** Absent while the whole page of spots is shown. */
  spotId?: string;
  today: Day;
  time: Time;
  firstDay: Day;
  lastDay: Day;
  month: CalendarDay[];
  chosen: { day: Day; spots: SpotDay[]; bookings: OwnerBooking[] };
}

/** The month around `day`, for one spot or for a page of them. A day out of reach becomes the nearest within it. */
export async function viewCalendar(
  context: Store,
  input: { actor: Actor; spot_id?: unknown; day?: unknown; page?: unknown },
): Promise<CalendarView> {
  const { db, clock } = context;
  const { actor } = input;
  const { rows, page, pages } = await pageOfSpots(context, actor, input.page);
  const shown = input.spot_id ? [await findOwnSpot(context, actor, input.spot_id)] : rows;
  const spotIds = shown.map(({ id }) => id);

  const { day: now, time } = wallClock(clock.now());
  const [firstDay, lastDay] = [addDays(now, -calendarDays), addDays(now, calendarDays)];
  const asked = typeof input.day === "string" && isDay(input.day) ? input.day : now;
  const [, day = now] = [firstDay, asked, lastDay].sort();
  const days = daysOfMonth(day);
  const period = periodOf(wholeDays(days[0] ?? day, days.at(-1)));

  const closures = await listClosures(db, spotIds, period);
  const inMonth = and(gt(bookings.endsAt, period.start), lt(bookings.startsAt, period.end));
  const booked = await selectOwnerBookings(
    context,
    actor,
    and(isStanding, inArray(bookings.spotId, spotIds), inMonth),
  );
  const bookedOn = (date: Day) => booked.filter(({ stay }) => stay.from <= date && date <= stay.to);
  const weeks = shown.map((spot) => ({ spot, week: rangesByWeekday(spot.weeklyHours) }));

  function spotsOn(date: Day): SpotDay[] {
    const { start, end } = periodOf(wholeDays(date));
    return weeks.map(({ spot, week }) => {
      const cut = closures
        .filter(({ spotId, during }) => spotId === spot.id && during.start < end && during.end > start)
        .map(({ during }) =>
          inWholeDays(
            stayDuring({
              start: new Date(Math.max(during.start.getTime(), start.getTime())),
              end: new Date(Math.min(during.end.getTime(), end.getTime())),
            }),
          ),
        );
      const isClosed = cut.some(({ start_time }) => !start_time);
      return { ...calendarSpot(spot), hours: week[weekdayOf(date)] ?? [], closures: cut, isClosed };
    });
  }

  const choices = [...rows, ...shown.filter((spot) => !rows.some(({ id }) => id === spot.id))];
  return {
    choices: { spots: choices.map(calendarSpot), page, pages },
    spotId: input.spot_id ? spotIds[0] : undefined,
    today: now,
    time,
    firstDay,
    lastDay,
    month: days.map((date) => ({
      day: date,
      bookings: bookedOn(date).length,
      state: stateOf(spotsOn(date)),
    })),
    chosen: { day, spots: spotsOn(day), bookings: bookedOn(day) },
  };
}

async function pageOfSpots({ db }: Store, actor: Actor, asked: unknown) {
  const hers = eq(spots.ownerId, userIdOf(actor));
  const { limit, offset, ...position } = pageOf(asked, await db.$count(spots, hers), maxChosenSpots);
  const rows = await db
    .select()
    .from(spots)
    .where(hers)
    .orderBy(spots.name, spots.reference)
    .limit(limit)
    .offset(offset);
  return { rows, ...position };
}

function calendarSpot({ id, name, reference, status, noticeMinutes }: SpotRow): CalendarSpot {
  return { id, name, reference, status, noticeMinutes };
}

function daysOfMonth(day: Day): Day[] {
  const month = day.slice(0, 7);
  return Array.from({ length: 31 }, (_, index) => addDays(`${month}-01`, index)).filter((date) =>
    date.startsWith(month),
  );
}

function stateOf(spotDays: SpotDay[]): CalendarDay["state"] {
  if (spotDays.every(({ hours }) => hours.length === 0)) return "off";
  if (spotDays.every(({ isClosed, hours }) => isClosed || hours.length === 0)) return "closed";
  return spotDays.some(({ closures }) => closures.length > 0) ? "partly" : "open";
}
