import { and, eq, lte, type SQL, sql } from "drizzle-orm";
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
import { orderLines, orders } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import type { Cell } from "@/lib/platform/spreadsheet/write-table";
import { writeTable } from "@/lib/platform/spreadsheet/write-table";
import type { Messages } from "@/lib/platform/translator";
import { translator } from "@/lib/platform/translator";
import { bookingFigures, countedDay, dayOf, earnedAt, lastDayOf, sumOf, yearInput } from "./booking-figures";

const totalsInput = z.object({ year: yearInput, owner_id: optional(text(100)) });

interface QuarterTotals {
  ownerId: string;
  year: number;
  quarter: number;
  spotId: string;
  /** As at the quarter's last booking. */
  place: Pick<BookedPlace, "name" | "street" | "houseNumber" | "postcode" | "city">;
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
  const whose = owner_id === undefined ? undefined : eq(bookings.ownerId, owner_id);
  const quarters = await readQuarters(store, year, whose);
  return quarters.map(({ days, ...totals }) => ({ ...totals, daysLet: days.length }));
}

export type QuarterFigures = Omit<QuarterTotals, "daysLet"> & { days: Day[] };

/** The same for the selected bookings, with the days themselves. The DAC7 report is made of these. */
export async function readQuarters(
  { db, clock }: Store,
  year: number,
  which: SQL | undefined,
): Promise<QuarterFigures[]> {
  const figures = bookingFigures(
    db,
    "quarter",
    and(which, sql`extract(year from ${countedDay}) = ${year}`, lte(earnedAt, clock.now())),
  );
  const quarter = sql`extract(quarter from ${figures.period})`;
  const endedThen = sql`${lastDayOf(figures.month)} >= ${figures.period}`;
  // A cancellation in a later quarter does not take the stay out of this one.
  const stood = sql`coalesce(${dayOf(bookings.cancelledAt)} >= ${figures.period} + interval '3 months', true)`;
  // A month stood unless all of it went back.
  const wasLet = sql`${endedThen} and case when ${figures.month} is null then ${stood} else ${figures.share} + ${figures.commission} > 0 end`;
  const closed = sql`array(
    select unnest(${orderLines.days}) from ${orders} join ${orderLines} on ${orderLines.orderId} = ${orders.id}
    where ${figures.month} is not null and ${orders.bookingId} = ${bookings.id} and ${orderLines.kind} = 'closed_day')`;
  const stayLet = sql`jsonb_build_object(
    'stay', ${bookings.stay}, 'month', ${figures.month}, 'lastDay', ${bookings.lastDay}, 'closed', ${closed})`;
  const rows = await db
    .select({
      ownerId: bookings.ownerId,
      quarter: sql`${quarter}`.mapWith(Number),
      spotId: bookings.spotId,
      place: sql<BookedPlace>`(array_agg(${bookings.place} order by ${bookings.endsAt} desc))[1]`,
      bookings: sql`count(distinct ${bookings.id}) filter (where ${endedThen})`.mapWith(Number),
      stays: sql<StayLet[]>`coalesce(jsonb_agg(distinct ${stayLet}) filter (where ${wasLet}), '[]')`,
      charged: sumOf(figures.charged),
      commission: sumOf(figures.commission),
      share: sumOf(figures.share),
      paidOut: sumOf(figures.paidOut),
    })
    .from(figures)
    .innerJoin(bookings, eq(bookings.id, figures.bookingId))
    .where(sql`${wasLet} or ${figures.share} <> 0 or ${figures.commission} <> 0 or ${figures.paidOut} <> 0`)
    .groupBy(bookings.ownerId, quarter, bookings.spotId)
    .orderBy(bookings.ownerId, quarter, bookings.spotId);
  return rows.map(({ place: { name, street, houseNumber, postcode, city }, stays, ...row }) => ({
    ...row,
    days: [...new Set(stays.flatMap(daysLetBy))],
    year,
    place: { name, street, houseNumber, postcode, city },
    refunded: row.charged - row.commission - row.share,
  }));
}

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
