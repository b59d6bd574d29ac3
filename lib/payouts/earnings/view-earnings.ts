import { eq, inArray, lte, sql } from "drizzle-orm";
import { bookings } from "@/lib/bookings/tables";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { today } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import type { Store } from "@/lib/platform/context";
import { readAccountState } from "../account/account-state";
import { bookingFigures, sumOf, yearInput } from "./booking-figures";
import { forecastPayouts } from "./forecast";
import { listEarnings } from "./list-earnings";

export interface MonthEarnings {
  /** 1 for January. */
  month: number;
  earned: Cents;
  /** From stays that are not over yet. */
  booked: Cents;
}

export type EarningsView = Awaited<ReturnType<typeof viewEarnings>>;

/** All that her earnings page shows. A year in which she has no bookings gives the present one. */
export async function viewEarnings(store: Store, input: { actor: Actor; year?: unknown; page?: unknown }) {
  const { db, clock } = store;
  const ownerId = userIdOf(input.actor);
  const account = await readAccountState(store, input);
  const forecast = await forecastPayouts(store, ownerId, account === "ready");

  const rows = await readMonths(store, ownerId, forecast.givenUp);
  const kept = rows.filter(({ isGivenUp }) => !isGivenUp);
  const thisYear = Number(today(clock.now()).slice(0, 4));
  const years = [...new Set([thisYear, ...rows.map(({ year }) => year)])].sort((a, b) => a - b);
  const year = years.find((each) => each === yearInput.safeParse(input.year).data) ?? thisYear;
  const total = (part: "share" | "paidOut", of = rows) => of.reduce((sum, row) => sum + row[part], 0);
  const months = Array.from({ length: 12 }, (_, index): MonthEarnings => {
    const month = index + 1;
    // What was earned stays in its month, and the verdict counts in its own.
    const sum = (isOver: boolean) =>
      total(
        "share",
        (isOver ? rows : kept).filter(
          (row) => row.year === year && row.month === month && row.isOver === isOver,
        ),
      );
    return { month, earned: sum(true), booked: sum(false) };
  });

  return {
    account,
    totals: {
      paidOut: total("paidOut"),
      toCome: Math.max(0, total("share", kept) - total("paidOut")),
      debt: forecast.debt,
      next: forecast.next,
    },
    years,
    year,
    months,
    ...(await listEarnings(db, ownerId, forecast, input.page)),
  };
}

function readMonths({ db, clock }: Store, ownerId: string, givenUp: string[]) {
  const figures = bookingFigures(db, "month", eq(bookings.ownerId, ownerId));
  return db
    .select({
      year: sql`extract(year from ${figures.period})`.mapWith(Number),
      month: sql`extract(month from ${figures.period})`.mapWith(Number),
      isOver: sql<boolean>`${lte(bookings.endsAt, clock.now())}`,
      isGivenUp: sql<boolean>`${inArray(bookings.id, givenUp)}`,
      share: sumOf(figures.share),
      paidOut: sumOf(figures.paidOut),
    })
    .from(figures)
    .innerJoin(bookings, eq(bookings.id, figures.bookingId))
    .groupBy(sql`1, 2, 3, 4`);
}
