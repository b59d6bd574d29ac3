import { and, between, eq, lte, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { BookedPlace } from "@/lib/bookings/tables";
import { bookings } from "@/lib/bookings/tables";
import type { Actor } from "@/lib/core/actor";
import { isStaff, userIdOf } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import type { Day } from "@/lib/core/brussels-time";
import type { RawInput } from "@/lib/core/input";
import { languageInput, optional, parseInput, text } from "@/lib/core/input";
import type { Cents } from "@/lib/core/money";
import { monthAround } from "@/lib/core/months";
import { daysOf, type Stay } from "@/lib/core/stay";
import {
  currentParts,
  currentSums,
  hasParts,
  type Owners,
  type Summary,
  sumOf,
} from "@/lib/payments/summaries/summary";
import { quarterSums } from "@/lib/payments/summaries/tables";
import { orderLines, orders } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import type { Cell } from "@/lib/platform/spreadsheet/write-table";
import { writeTable } from "@/lib/platform/spreadsheet/write-table";
import type { Messages } from "@/lib/platform/translator";
import { translator } from "@/lib/platform/translator";
import { bookingFigures, dayOf, endOf, lastDayOf, yearInput } from "./booking-figures";

const totalsInput = z.object({ year: yearInput, owner_id: optional(text(100)) });

type Place = Pick<BookedPlace, "name" | "street" | "houseNumber" | "postcode" | "city">;

interface QuarterTotals {
  ownerId: string;
  year: number;
  quarter: number;
  spotId: string;
  /** As at the quarter's last booking. */
  place: Place;
  bookings: number;
  /** Calendar days with a car in the spot. Two stays on one day are one. */
  daysLet: number;
  charged: Cents;
  /** What went back out of share and commission. Goodwill cost the owner nothing, and is left out. */
  refunded: Cents;
  commission: Cents;
  share: Cents;
  /** Transferred in this quarter, for whichever stays. */
  paidOut: Cents;
}

/**
 * The stays and months that ended in a year, and the refunds and transfers that followed an earlier stay, by owner,
 * quarter and spot. An owner reads her own; finance anyone's, or all.
 */
export async function readYearlyTotals(
  store: Store,
  input: { actor: Actor } & RawInput<typeof totalsInput>,
): Promise<QuarterTotals[]> {
  const { actor } = input;
  const isOwn = actor.kind === "user" && actor.userId === input.owner_id;
  if (!isOwn && !isStaff(actor, "finance")) throw new AppError("forbidden", "general");
  const { year, owner_id } = parseInput(totalsInput, input);
  const quarters = await readQuarters(store, year, owner_id === undefined ? undefined : [owner_id]);
  return quarters.map(({ days, ...totals }) => ({ ...totals, daysLet: days.length }));
}

export type QuarterFigures = Omit<QuarterTotals, "daysLet"> & { days: Day[] };

/** The same for these owners, with the days themselves. The DAC7 report is made of these. */
export async function readQuarters(store: Store, year: number, owners: Owners): Promise<QuarterFigures[]> {
  const { db } = store;
  const now = store.clock.now();
  const { ownerId, period, spotId, place, stayLet } = quarterSums;
  const alike = db
    .select({
      ownerId: sql<string>`${ownerId}`.as("owner_id"),
      quarter: sql<number>`extract(quarter from ${period})::integer`.as("quarter"),
      spotId: sql<string>`${spotId}`.as("spot_id"),
      place: sql`${place}`.as("place"),
      stayLet: sql`${stayLet}`.as("stay_let"),
      stays: sumOf(quarterSums.stays).as("stays"),
      charged: sumOf(quarterSums.charged).as("charged"),
      commission: sumOf(quarterSums.commission).as("commission"),
      share: sumOf(quarterSums.share).as("share"),
      paidOut: sumOf(quarterSums.paidOut).as("paid_out"),
    })
    .from(currentSums(db, quarterSummary, owners, now))
    .where(isOfYear(year, now))
    .groupBy(ownerId, period, spotId, place, stayLet)
    .having(hasParts)
    .as("alike");
  const rows = await db
    .select({
      ownerId: alike.ownerId,
      quarter: alike.quarter,
      spotId: alike.spotId,
      places: sql<[Place, ...Place[]]>`jsonb_agg(distinct ${alike.place})`,
      bookings: sumOf(alike.stays),
      stays: sql<
        StayLet[]
      >`coalesce(jsonb_agg(${alike.stayLet}) filter (where ${alike.stayLet} is not null), '[]')`,
      charged: sumOf(alike.charged),
      commission: sumOf(alike.commission),
      share: sumOf(alike.share),
      paidOut: sumOf(alike.paidOut),
    })
    .from(alike)
    .groupBy(sql`1, 2, 3`)
    .orderBy(sql`1, 2, 3`);
  const changed = rows.filter(({ places }) => places.length > 1);
  const lastPlaces = await readLastPlaces(db, changed, isOfYear(year, now));
  return rows.map(({ places, stays, ...row }) => ({
    ...row,
    days: [...new Set(stays.flatMap(daysLetBy))],
    year,
    place: lastPlaces.get(`${row.spotId} ${row.quarter}`) ?? places[0],
    refunded: row.charged - row.commission - row.share,
  }));
}

/** Selects from `quarterSums`. */
export const isOfYear = (year: number, now: Date) =>
  and(between(quarterSums.period, `${year}-01-01`, `${year}-12-31`), lte(quarterSums.countsAt, now));

/** For spots whose name or address changed within a quarter. */
async function readLastPlaces(
  db: Database,
  spots: { ownerId: string; spotId: string }[],
  which: SQL | undefined,
) {
  if (spots.length === 0) return new Map<string, Place>();
  const { spotId, period, place, bookingId } = quarterSums;
  const { rows } = await db.execute<{ key: string; place: Place }>(sql`
    select distinct on (${spotId}, ${period}) ${spotId} || ' ' || extract(quarter from ${period}) as key, ${place}
    from ${currentParts(db, quarterSummary, [...new Set(spots.map(({ ownerId }) => ownerId))])}
    join ${bookings} on ${bookings.id} = ${bookingId}
    where ${which} and ${bookings.spotId} = any(${sql.param(spots.map(({ spotId }) => spotId))}::text[])
    order by ${spotId}, ${period}, ${bookings.endsAt} desc`);
  return new Map(rows.map(({ key, place }) => [key, place]));
}

/** Each stay or month in each quarter in which it ended or its money moved. */
export const quarterSummary: Summary = {
  table: quarterSums,
  figures: [
    quarterSums.stays,
    quarterSums.charged,
    quarterSums.commission,
    quarterSums.share,
    quarterSums.paidOut,
  ],
  count(db, bookingIds) {
    const figures = bookingFigures(db, sql`${bookings.id} = any(${bookingIds})`);
    const endedThen = sql`${lastDayOf(figures.month)} >= ${figures.period}`;
    // A cancellation in a later quarter does not take the stay out of this one.
    const stood = sql`coalesce(${dayOf(bookings.cancelledAt)} >= ${figures.period} + interval '3 months', true)`;
    // A month stood unless all of it went back.
    const wasLet = sql`${endedThen} and case when ${figures.month} is null then ${stood} else ${figures.share} + ${figures.commission} > 0 end`;
    const closed = sql`array(
      select unnest(${orderLines.days}) from ${orders} join ${orderLines} on ${orderLines.orderId} = ${orders.id}
      where ${figures.month} is not null and ${orders.bookingId} = ${bookings.id} and ${orderLines.kind} = 'closed_day')`;
    const stayLet = sql`jsonb_build_object(
      'stay', ${bookings.stay} - 'start_time' - 'end_time', 'month', ${figures.month}, 'lastDay', ${bookings.lastDay},
      'closed', ${closed})`;
    // A monthly stay counts once in a quarter, with the first of its months.
    const isFirst = sql`row_number() over (
      partition by ${bookings.id}, ${figures.period}, ${endedThen} order by ${figures.month}) = 1`;
    return db
      .select({
        bookingId: sql`${bookings.id}`.as("booking_id"),
        ownerId: bookings.ownerId,
        period: figures.period,
        countsAt: endOf(figures.month).as("counts_at"),
        parts: sql`1`.as("parts"),
        spotId: bookings.spotId,
        place: sql`${bookings.place} - array['type', 'directions', 'latitude', 'longitude']`.as("place"),
        stayLet: sql`case when ${wasLet} then ${stayLet} end`.as("stay_let"),
        stays: sql`(${endedThen} and ${isFirst})::integer`.as("stays"),
        charged: figures.charged,
        commission: figures.commission,
        share: figures.share,
        paidOut: figures.paidOut,
      })
      .from(figures)
      .innerJoin(bookings, eq(bookings.id, figures.bookingId))
      .where(
        sql`${wasLet} or ${figures.share} <> 0 or ${figures.commission} <> 0 or ${figures.paidOut} <> 0`,
      );
  },
};

interface StayLet {
  stay: Stay;
  month: Day | null;
  lastDay: Day | null;
  /** Days of a monthly stay that were credited for a closure. */
  closed: Day[];
}

function daysLetBy({ stay, month, lastDay, closed }: StayLet): Day[] {
  const days = daysOf(month ? { ...stay, from: monthAround(stay.from, month).from, to: month } : stay);
  return days.filter((day) => day <= (lastDay ?? day) && !closed.includes(day));
}

const statementInput = z.object({ year: yearInput, language: languageInput });

type Column = keyof Messages["statement"]["columns"];

const cells: Record<Column, (totals: QuarterTotals) => Cell> = {
  year: ({ year }) => year,
  quarter: ({ quarter }) => quarter,
  spot: ({ place }) => place.name,
  address: ({ place }) =>
    `${[place.street, place.houseNumber].filter(Boolean).join(" ")}, ${place.postcode} ${place.city}`,
  bookings: ({ bookings }) => bookings,
  daysLet: ({ daysLet }) => daysLet,
  charged: ({ charged }) => ({ cents: charged }),
  refunded: ({ refunded }) => ({ cents: refunded }),
  commission: ({ commission }) => ({ cents: commission }),
  share: ({ share }) => ({ cents: share }),
  paidOut: ({ paidOut }) => ({ cents: paidOut }),
};

/** Her yearly statement by quarter and spot, as a CSV file that opens in a Belgian spreadsheet. */
export async function exportStatement(
  store: Store,
  input: { actor: Actor } & RawInput<typeof statementInput>,
): Promise<{ filename: string; content: string }> {
  const { actor } = input;
  const ownerId = userIdOf(actor);
  const { year, language } = parseInput(statementInput, input);
  const t = translator(language);
  const columns = Object.keys(cells) as Column[];
  const titleOf = (column: Column) => t(`statement.columns.${column}`);
  const totals = await readYearlyTotals(store, { actor, year, owner_id: ownerId });
  const rows = totals.map((row) =>
    Object.fromEntries(columns.map((column) => [titleOf(column), cells[column](row)])),
  );
  let content = "";
  for await (const line of writeTable(columns.map(titleOf), rows, "belgian")) content += line;
  return { filename: `oprit-${t("statement.filename")}-${year}.csv`, content };
}
