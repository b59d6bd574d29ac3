import { and, count, eq, inArray, lt, not, or, sql } from "drizzle-orm";
import { bookings, isRecurringBooking, lastsUntil } from "@/lib/bookings/tables";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { type Day, dayMs } from "@/lib/core/brussels-time";
import { overlap } from "@/lib/core/periods";
import { type Period, periodOf, wholeDays } from "@/lib/core/stay";
import type { Database } from "@/lib/platform/database";
import { staysTouching } from "./booked-days";
import { isStanding, lastsBeyond } from "./owner-bookings";

/** Reads each stay of a period once, however many cars have it. Gives the way to ask about one of its days. */
export async function countBookings(db: Database, actor: Actor, spotIds: string[], period: Period) {
  const atHerSpots = and(
    eq(bookings.ownerId, userIdOf(actor)),
    isStanding,
    inArray(bookings.spotId, spotIds),
  );
  const single = await db
    .select({ start: bookings.startsAt, end: sql`${lastsUntil}`.mapWith(bookings.endsAt), cars: count() })
    .from(bookings)
    .where(and(atHerSpots, during(period), not(isRecurringBooking)))
    .groupBy(lastsUntil, bookings.startsAt);
  const repeating = await db
    .select({ stay: bookings.stay, lastDay: bookings.lastDay, ids: sql<string[]>`json_agg(${bookings.id})` })
    .from(bookings)
    .where(and(atHerSpots, near(period), isRecurringBooking))
    .groupBy(bookings.stay, bookings.lastDay);

  return (day: Day) => {
    const there = repeating.filter((booked) => staysTouching(booked, day).length > 0);
    const ids = there.flatMap(({ ids }) => ids);
    const whole = periodOf(wholeDays(day));
    const cars = single.reduce((sum, stay) => sum + (overlap(stay, whole) ? stay.cars : 0), 0);
    const isSingleThen = and(not(isRecurringBooking), during(whole));
    return {
      bookings: cars + ids.length,
      recurring: ids.length,
      hasMonthly: there.some(({ stay }) => stay.monthly),
      /** Selects them. */
      which: and(
        atHerSpots,
        near(whole),
        or(isSingleThen, sql`${bookings.id} = any(${sql.param(ids)}::uuid[])`),
      ),
    };
  };
}

const during = ({ start, end }: Period) => and(lastsBeyond(start), lt(bookings.startsAt, end));

/** The night of a monthly stay's last day ends on the next. */
const near = ({ start, end }: Period) => during({ start: new Date(start.getTime() - dayMs), end });
