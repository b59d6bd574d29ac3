import { and, eq, sql } from "drizzle-orm";
import { type Freeze, freezeOf } from "@/lib/bookings/is-share-frozen";
import { bookings } from "@/lib/bookings/tables";
import type { Day } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import { periodOf } from "@/lib/core/stay";
import { ledgerLines, orders, payments } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import { releaseOf, type Share } from "./schedule";
import { transfers } from "./tables";

export interface OpenShare extends Share {
  bookingId: string;
  /** The last day of its month, if the stay is monthly. */
  month: Day | null;
  /** Why it cannot be paid, whatever the date. */
  hold: Freeze | "failed" | null;
  /** The charges that have no transfer yet, oldest first, each with the most that it can carry. */
  charges: { paymentId: string; share: Cents }[];
}

export interface Position {
  shares: OpenShare[];
  /** What refunds took from her beyond a booking's unpaid share, and no transfer has made up for. */
  debt: Cents;
}

/** These mend themselves, so the next sweep tries again. Any other failure waits for staff. */
const passingFailures = ["balance_insufficient", "insufficient_capabilities_for_transfer"];

const isLive = sql`${transfers.status} in ('queued', 'paid')`;

/** Where an owner stands. With her queued transfers, the shares less the debt are her balance in the ledger. */
export async function readPosition({ db, clock }: Store, ownerId: string): Promise<Position> {
  const books = db
    .select({
      bookingId: ledgerLines.bookingId,
      month: ledgerLines.month,
      owed: sql`-sum(${ledgerLines.amount})`.as("owed"),
    })
    .from(ledgerLines)
    .where(sql`${ledgerLines.ownerId} = ${ownerId} and ${ledgerLines.account} = 'owed_to_owners'`)
    .groupBy(ledgerLines.bookingId, ledgerLines.month)
    .as("books");
  const sent = db
    .select({
      bookingId: transfers.bookingId,
      month: transfers.month,
      queued: sql`sum(${transfers.amount}) filter (where ${transfers.status} = 'queued')`.as("queued"),
      netted: sql`sum(${transfers.netted}) filter (where ${isLive})`.as("netted"),
      overdue: sql`bool_or(not ${isLive})`.as("overdue"),
      stuck:
        sql`bool_or(${transfers.status} = 'failed' and ${transfers.failure} not in ${passingFailures})`.as(
          "stuck",
        ),
    })
    .from(transfers)
    .where(eq(transfers.ownerId, ownerId))
    .groupBy(transfers.bookingId, transfers.month)
    .as("sent");
  const unsettled = sql`${books.owed} - coalesce(${sent.queued}, 0)`;
  const charges = sql<OpenShare["charges"] | null>`(
    select json_agg(
      json_build_object('paymentId', ${payments.id}, 'share', ${orders.total} - ${orders.commission})
      order by ${payments.createdAt})
    from ${payments} join ${orders} on ${orders.id} = ${payments.orderId}
    where ${payments.bookingId} = ${bookings.id} and ${payments.status} = 'paid'
      and (${books.month} is null or ${books.month} = (${orders.stay}->>'to')::date)
      and not exists (select from ${transfers} where ${transfers.paymentId} = ${payments.id} and ${isLive}))`;

  // One statement, so that a transfer that is being booked is seen on both sides or on neither.
  const rows = await db
    .select({
      bookingId: bookings.id,
      month: books.month,
      stay: bookings.stay,
      endsAt: bookings.endsAt,
      unsettled: unsettled.mapWith(Number),
      netted: sql`coalesce(${sent.netted}, 0)`.mapWith(Number),
      overdue: sql<boolean>`coalesce(${sent.overdue}, false)`,
      hold: sql<
        OpenShare["hold"]
      >`coalesce(${freezeOf(books.month)}, case when ${sent.stuck} then 'failed' end)`,
      charges,
    })
    .from(books)
    .innerJoin(bookings, eq(bookings.id, books.bookingId))
    .leftJoin(
      sent,
      and(eq(sent.bookingId, books.bookingId), sql`${sent.month} is not distinct from ${books.month}`),
    )
    .where(sql`${unsettled} <> 0 or ${sent.netted} > 0`);

  const shares: OpenShare[] = [];
  let debt = 0;
  for (const { unsettled, netted, charges, stay, ...booking } of rows) {
    const endsAt =
      booking.month && booking.month < stay.to
        ? periodOf({ ...stay, to: booking.month }).end
        : booking.endsAt;
    const amount = unsettled - netted;
    debt -= netted;
    if (amount > 0 && charges) shares.push({ ...booking, endsAt, amount, charges });
    // Until a stay is over, an extension can still make up for it.
    else if (endsAt <= clock.now()) debt -= amount;
  }
  return { shares, debt: Math.max(0, debt) };
}

/** Only the shares that neither their date nor a hold keeps back, and what they come to after the debt. */
export async function readReleased(store: Store, ownerId: string): Promise<Position & { owed: Cents }> {
  const { shares: open, debt } = await readPosition(store, ownerId);
  const shares = open.filter(({ hold, endsAt }) => !hold && releaseOf(endsAt) <= store.clock.now());
  return { shares, debt, owed: shares.reduce((sum, { amount }) => sum + amount, -debt) };
}
