import { eq } from "drizzle-orm";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { addDays, type Day, isDay, type Time, wallClock, weekdayOf } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import { joined, overlap } from "@/lib/core/periods";
import type { ListingStatus } from "@/lib/core/spot";
import { type Period, periodOf, type Stay, stayDuring, wholeDays } from "@/lib/core/stay";
import { rangesByWeekday, type TimeRange } from "@/lib/core/weekly-hours";
import { type SpotRow, spots } from "@/lib/listings/tables";
import type { Store } from "@/lib/platform/context";
import { findOwnSpot, maxChosenSpots } from "../own-spots";
import { pageOf } from "../page-of";
import { staysTouching } from "./booked-days";
import { calendarDays, inWholeDays, listClosureSources } from "./closed-days";
import { countBookings } from "./count-bookings";
import { type BookingPage, type OwnerBooking, pageOfBookings } from "./owner-bookings";

export interface CalendarSpot {
  id: string;
  name: string;
  reference: string;
  status: ListingStatus;
  noticeMinutes: number;
}

/** What one calendar, or a holiday, closes of a day. */
export interface AutomaticClosure {
  source: "calendar" | "holidays";
  /** Of the calendar. */
  name: string;
  closures: Stay[];
}

/** One spot on one day. */
export interface SpotDay extends CalendarSpot {
  /** From its weekly hours. */
  hours: TimeRange[];
  /** Cut to this day, and joined whatever made them. */
  closures: Stay[];
  /** The part that she can reopen here. */
  byHand: Stay[];
  automatic: AutomaticClosure[];
  isClosed: boolean;
  datePrice?: Cents;
}

export interface CalendarDay {
  day: Day;
  bookings: number;
  /** Those among them that are a pattern or by the month. */
  recurring: number;
  /** `mixed` where the spots differ. */
  datePrice?: Cents | "mixed";
  /** `off` is outside the weekly hours; `partly` is closed for some hours, or for some spots. */
  state: "open" | "partly" | "closed" | "off";
}

/** A booking on one day, with the periods that touch that day. */
export type DayBooking = OwnerBooking & { periods: Stay[] };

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
  chosen: Omit<BookingPage, "bookings"> & {
    day: Day;
    spots: SpotDay[];
    bookings: DayBooking[];
    hasMonthly: boolean;
  };
}

/** The month around `day`, for one spot or for a page of them. A day out of reach becomes the nearest within it. */
export async function viewCalendar(
  context: Store,
  input: { actor: Actor; spot_id?: unknown; day?: unknown; page?: unknown; bookings_page?: unknown },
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

  const closures = await listClosureSources(db, spotIds, period);
  const bookedOn = await countBookings(db, actor, spotIds, period);
  const { which, hasMonthly } = bookedOn(day);
  const listed = await pageOfBookings(context, actor, which, input.bookings_page);
  const bookings = listed.bookings.map((booking) => ({ ...booking, periods: staysTouching(booking, day) }));
  const weeks = shown.map((spot) => ({ spot, week: rangesByWeekday(spot.weeklyHours) }));

  function spotsOn(date: Day): SpotDay[] {
    const whole = periodOf(wholeDays(date));
    const thatDay = closures.filter(({ during }) => overlap(during, whole));
    return weeks.map(({ spot, week }) => {
      const datePrice = spot.datePrices?.find(({ from, to }) => from <= date && date <= to)?.price;
      return {
        ...calendarSpot(spot),
        hours: week[weekdayOf(date)] ?? [],
        ...closuresOfDay(
          thatDay.filter(({ spotId }) => spotId === spot.id),
          whole,
        ),
        datePrice,
      };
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
    month: days.map((date) => calendarDay(date, spotsOn(date), bookedOn(date))),
    chosen: { day, spots: spotsOn(day), ...listed, bookings, hasMonthly },
  };
}

function closuresOfDay(stored: Awaited<ReturnType<typeof listClosureSources>>, day: Period) {
  const cut = (some: typeof stored) =>
    joined(some.map(({ during }) => during)).map(({ start, end }) =>
      inWholeDays(
        stayDuring({
          start: new Date(Math.max(+start, +day.start)),
          end: new Date(Math.min(+end, +day.end)),
        }),
      ),
    );
  const automatic = new Map<string, AutomaticClosure>();
  for (const { source, calendarName } of stored) {
    if (!source || automatic.has(`${source} ${calendarName}`)) continue;
    const its = stored.filter((other) => other.source === source && other.calendarName === calendarName);
    automatic.set(`${source} ${calendarName}`, { source, name: calendarName ?? "", closures: cut(its) });
  }
  const closures = cut(stored);
  return {
    closures,
    byHand: cut(stored.filter(({ source }) => !source)),
    automatic: [...automatic.values()],
    isClosed: closures.some(({ start_time }) => !start_time),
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

function calendarDay(
  day: Day,
  spotDays: SpotDay[],
  { bookings, recurring }: Pick<CalendarDay, "bookings" | "recurring">,
): CalendarDay {
  const prices = new Set(spotDays.map(({ datePrice }) => datePrice));
  return {
    day,
    bookings,
    recurring,
    datePrice: prices.size > 1 ? "mixed" : [...prices][0],
    state: stateOf(spotDays),
  };
}

function stateOf(spotDays: SpotDay[]): CalendarDay["state"] {
  if (spotDays.every(({ hours }) => hours.length === 0)) return "off";
  if (spotDays.every(({ isClosed, hours }) => isClosed || hours.length === 0)) return "closed";
  return spotDays.some(({ closures }) => closures.length > 0) ? "partly" : "open";
}
