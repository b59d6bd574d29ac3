import { and, desc, eq, inArray, isNotNull, lte, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Freeze } from "@/lib/bookings/is-share-frozen";
import { listGivenUp } from "@/lib/bookings/money/read-money";
import { readPlan } from "@/lib/bookings/monthly/read-plan";
import { type BookingRow, bookings } from "@/lib/bookings/tables";
import type { Actor } from "@/lib/core/actor";
import { userIdOf } from "@/lib/core/actor";
import { type Day, today } from "@/lib/core/brussels-time";
import { numeric } from "@/lib/core/input";
import type { Cents } from "@/lib/core/money";
import { type Month, monthAround } from "@/lib/core/months";
import { commissionOn } from "@/lib/core/price-stay";
import type { Stay } from "@/lib/core/stay";
import { counted, currentSums, hasParts, sumOf } from "@/lib/payments/summaries/summary";
import { earningSums } from "@/lib/payments/summaries/tables";
import type { Store } from "@/lib/platform/context";
import { holdStartOf, isHeld } from "@/lib/tax/payout-hold";
import { findProfile } from "@/lib/tax/profile";
import { readAccountState } from "../payout-account";
import { isItemised, readPosition } from "../read-position";
import { releaseOf, schedulePayouts } from "../schedule";
import type { TransferRow } from "../tables";
import { transfers } from "../tables";
import { bookingFigures, earningSummary, yearInput } from "./booking-figures";

interface MonthEarnings {
  /** 1 for January. */
  month: number;
  earned: Cents;
  /** From stays and months that are not over yet. */
  booked: Cents;
}

export type EarningsView = Awaited<ReturnType<typeof viewEarnings>>;

/** All that her earnings page shows. A year in which she has no bookings gives the present one. */
export async function viewEarnings(store: Store, input: { actor: Actor; year?: unknown; page?: unknown }) {
  const { clock } = store;
  const ownerId = userIdOf(input.actor);
  const account = await readAccountState(store, input);
  const { shown, page, pages } = await pageOfBookings(store, ownerId, input.page);
  const forecast = await forecastPayouts(store, ownerId, account === "ready", shown);

  const rows = await readMonths(store, ownerId, forecast.givenUp);
  const thisYear = Number(today(clock.now()).slice(0, 4));
  const years = [...new Set([thisYear, ...rows.map(({ year }) => year)])].sort((a, b) => a - b);
  const year = years.find((each) => each === yearInput.safeParse(input.year).data) ?? thisYear;
  const total = (part: "share" | "kept" | "paidOut", of = rows) =>
    of.reduce((sum, row) => sum + row[part], 0);
  const months = Array.from({ length: 12 }, (_, index): MonthEarnings => {
    const month = index + 1;
    // What was earned stays in its month, and the verdict counts in its own.
    const sum = (isOver: boolean) =>
      total(
        isOver ? "share" : "kept",
        rows.filter((row) => row.year === year && row.month === month && row.isOver === isOver),
      );
    return { month, earned: sum(true), booked: sum(false) };
  });

  return {
    account,
    totals: {
      paidOut: total("paidOut"),
      toCome: Math.max(0, total("kept") - total("paidOut")),
      debt: forecast.debt,
      next: forecast.next,
    },
    years,
    year,
    months,
    earnings: await listEarnings(store, shown, forecast),
    page,
    pages,
  };
}

/** `kept` is the share without the bookings that are given up. */
async function readMonths({ db, clock }: Store, ownerId: string, givenUp: string[]) {
  const now = clock.now();
  const { period, countsAt, share, paidOut, isOfStay } = earningSums;
  const byMonth = (rows: SQL) =>
    db
      .select({
        day: sql<Day>`${period}`,
        isOver: sql<boolean>`${lte(countsAt, now)}`,
        share: sumOf(share),
        paidOut: sumOf(paidOut),
      })
      .from(rows)
      .where(sql`${isOfStay}`)
      .groupBy(sql`1, 2`)
      .having(hasParts);
  const all = await byMonth(currentSums(db, earningSummary, [ownerId], now));
  const ids = sql`${sql.param(givenUp)}::uuid[]`;
  const lost =
    givenUp.length > 0 ? await byMonth(sql`(${counted(db, earningSummary, ids)}) as ${earningSums}`) : [];
  return all.map(({ day, ...row }) => ({
    ...row,
    year: Number(day.slice(0, 4)),
    month: Number(day.slice(5, 7)),
    kept: row.share - (lost.find((one) => one.day === day && one.isOver === row.isOver)?.share ?? 0),
  }));
}

/** When a share that is still owed will leave, or why it waits. */
type Outlook =
  | { state: "scheduled"; at: Date; belowMinimum: boolean }
  | { state: Freeze | "no_account" | "tax_details" | "delayed" | "offset" };

/** Names a booking's share, or that of one of its months. */
const keyOf = ({ bookingId, month }: { bookingId: string; month: Day | null }) => `${bookingId} ${month}`;

interface Forecast {
  outlooks: Map<string, Outlook>;
  /** Bookings whose share is still in the ledger, and will never be hers. */
  givenUp: string[];
  next: { at: Date; amount: Cents } | null;
  debt: Cents;
}

/** What the sweep will do if nothing changes, with an outlook for each booking that is shown. */
async function forecastPayouts(
  store: Store,
  ownerId: string,
  isReady: boolean,
  shown: BookingRow[],
): Promise<Forecast> {
  const ids = sql`select unnest(${sql.param(shown.map(({ id }) => id))}::uuid[])`;
  const { shares, debt } = await readPosition(store, ownerId, ids);
  const free = shares.filter(({ hold }) => !hold);
  const payouts = schedulePayouts(free, debt, store.clock.now());
  const profile = await findProfile(store.db, ownerId);
  const holdStart = holdStartOf(profile);
  const waitsForDetails = (at: Date) =>
    at > store.clock.now() ? holdStart !== undefined && holdStart <= at : isHeld(profile, at);

  const outlooks = new Map<string, Outlook>();
  for (const { hold, ...share } of shares.filter(isItemised))
    outlooks.set(keyOf(share), { state: hold === "failed" ? "delayed" : (hold ?? "offset") });
  for (const { at, shares: paid } of payouts) {
    for (const { endsAt, overdue, ...share } of paid.filter(isItemised)) {
      const belowMinimum = at > releaseOf(endsAt) && at > store.clock.now();
      if (!isReady) outlooks.set(keyOf(share), { state: "no_account" });
      else if (waitsForDetails(at)) outlooks.set(keyOf(share), { state: "tax_details" });
      else
        outlooks.set(keyOf(share), overdue ? { state: "delayed" } : { state: "scheduled", at, belowMinimum });
    }
  }
  const [first] = isReady ? payouts.filter(({ at }) => !waitsForDetails(at)) : [];
  const next = first && {
    at: first.at,
    amount: first.shares.reduce((sum, { amount }) => sum + amount, -debt),
  };
  return { outlooks, givenUp: await listGivenUp(store.db, ownerId), next: next ?? null, debt };
}

type PayoutState =
  | Outlook
  /** `netted` was kept back for another booking's refund, and `takenBack` was refunded after this payout. */
  | { state: "paid"; at: Date; netted: Cents; takenBack: Cents }
  | { state: "sending" | "refunded" | "given_up" };

export interface EarnedShare {
  share: Cents;
  payout: PayoutState;
}

interface MonthlyEarning {
  share: Cents;
  /** Those that the driver has paid, latest first. */
  months: (EarnedShare & { month: Month })[];
  /** The first that she has yet to pay, unless the stay ends before it. */
  next: { month: Month; share: Cents } | null;
}

export type Earning = { reference: string; spot: string; stay: Stay } & (EarnedShare | MonthlyEarning);

const pageSize = 20;
const pageInput = numeric(z.int().min(1).max(1_000_000)).catch(1);

/** Her paid bookings, latest stay first and a page at a time. */
async function pageOfBookings({ db }: Store, ownerId: string, wanted: unknown) {
  const hers = and(eq(bookings.ownerId, ownerId), isNotNull(bookings.confirmedAt));
  const pages = Math.max(1, Math.ceil((await db.$count(bookings, hers)) / pageSize));
  const page = Math.min(pageInput.parse(wanted), pages);
  const shown = await db
    .select()
    .from(bookings)
    .where(hers)
    .orderBy(desc(bookings.endsAt), bookings.reference)
    .limit(pageSize)
    .offset((page - 1) * pageSize);
  return { shown, page, pages };
}

async function listEarnings(store: Store, shown: BookingRow[], forecast: Forecast): Promise<Earning[]> {
  const { db } = store;
  const ids = shown.map(({ id }) => id);
  const figures = await db.select().from(bookingFigures(db, inArray(bookings.id, ids)));
  const sent = await db
    .select()
    .from(transfers)
    .where(inArray(transfers.bookingId, ids))
    .orderBy(desc(transfers.updatedAt));

  const shareOf = (bookingId: string, month: Day | null): EarnedShare => {
    if (forecast.givenUp.includes(bookingId)) return { share: 0, payout: { state: "given_up" } };
    const key = keyOf({ bookingId, month });
    const isOwn = (row: Parameters<typeof keyOf>[0]) => keyOf(row) === key;
    const share = figures.filter(isOwn).reduce((sum, row) => sum + row.share, 0);
    return { share, payout: forecast.outlooks.get(key) ?? settled(share, sent.filter(isOwn)) };
  };
  const earningOf = async (booking: BookingRow): Promise<Earning> => {
    const { id, reference, place, stay } = booking;
    const named = { reference, spot: place.name, stay };
    if (!stay.monthly) return { ...named, ...shareOf(id, null) };
    const lastDays = figures.flatMap(({ bookingId, month }) => (bookingId === id && month) || []);
    const months = [...new Set(lastDays)]
      .sort()
      .reverse()
      .map((to) => ({ month: monthAround(stay.from, to), ...shareOf(id, to) }));
    const share = months.reduce((sum, month) => sum + month.share, 0);
    return { ...named, share, months, next: await readNextMonth(store, booking) };
  };
  return Promise.all(shown.map(earningOf));
}

async function readNextMonth(store: Store, booking: BookingRow): Promise<MonthlyEarning["next"]> {
  const plan = await readPlan(store, booking);
  const next = plan?.months.find(({ state }) => state !== "paid" && state !== "refunded") ?? plan?.next;
  if (!next || (plan?.owed ?? 0) > 0) return null;
  const { index, from, to, amount } = next;
  return { month: { index, from, to }, share: amount - commissionOn(amount, booking.commissionPercent) };
}

function settled(share: Cents, latestFirst: TransferRow[]): PayoutState {
  if (latestFirst.some(({ status }) => status === "queued")) return { state: "sending" };
  const paid = latestFirst.filter(({ status }) => status === "paid");
  if (!paid[0]) return { state: "refunded" };
  const total = (part: "amount" | "netted") => paid.reduce((sum, transfer) => sum + transfer[part], 0);
  const netted = total("netted");
  return { state: "paid", at: paid[0].updatedAt, netted, takenBack: total("amount") + netted - share };
}
