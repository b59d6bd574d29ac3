import { type SQL, sql } from "drizzle-orm";
import { supportCases } from "@/lib/bookings/cases/tables";
import { type Freeze, freezeOf } from "@/lib/bookings/is-share-frozen";
import { bookings } from "@/lib/bookings/tables";
import type { Day } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import { periodOf, type Stay } from "@/lib/core/stay";
import { counted, currentParts, type Summary } from "@/lib/payments/summaries/summary";
import { openShares } from "@/lib/payments/summaries/tables";
import { disputes, ledgerLines, orders, payments } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import { endOf } from "./earnings/booking-figures";
import { lastReleasedEnd, releaseOf, type Share } from "./schedule";
import { transfers } from "./tables";

/** One share, or all that end at the same moment, which are always paid together. */
interface Shares extends Share {
  /** Why it cannot be paid, whatever the date. */
  hold: Freeze | "failed" | null;
}

export interface OpenShare extends Shares {
  bookingId: string;
  /** The last day of its month, if the stay is monthly. */
  month: Day | null;
  /** The charges that have no transfer yet, oldest first, each with the most that it can carry. */
  charges: { paymentId: string; share: Cents }[];
}

export interface Position {
  shares: Shares[];
  /** What refunds took from her beyond a booking's unpaid share, and no transfer has made up for. */
  debt: Cents;
  /** What she is owed for charges that were settled, as when a lost dispute is won on appeal. */
  surplus: Cents;
}

export const isItemised = (share: Shares): share is OpenShare => "bookingId" in share;

/** These mend themselves, so the next sweep tries again. Any other failure waits for staff. */
const passingFailures = ["balance_insufficient", "insufficient_capabilities_for_transfer"];

const isLive = sql`${transfers.status} in ('queued', 'paid')`;

/** To select from: the charges of the booking, or of its month, whose transfer is still to come. */
const unsentCharges = (month: SQL) => sql`
  ${payments} join ${orders} on ${orders.id} = ${payments.orderId}
  where ${payments.bookingId} = ${bookings.id} and ${payments.status} = 'paid'
    and (${month} is null or ${month} = (${orders.stay}->>'to')::date)
    and not coalesce(
      (select ${isLive} from ${transfers} where ${transfers.paymentId} = ${payments.id} order by round desc limit 1), false)`;

/** What the charge in `payments` has yet to carry of its order's share. */
const shareLeft = sql`${orders.total} - ${orders.commission} - (
  select coalesce(sum(amount + netted), 0) from ${transfers} where ${transfers.paymentId} = ${payments.id} and ${isLive})`;

export const shareSummary: Summary = {
  table: openShares,
  count: (_, bookingIds) => sql`
    select books.*, ${bookings.ownerId}, ${bookings.endsAt}, ${endOf(sql`books.month`)} as earned_at,
      case when books.month < (${bookings.stay}->>'to')::date then ${bookings.stay} end as later_stay,
      owed - queued - netted as amount, netted, is_overdue, is_stuck,
      owed > queued + netted and exists (select from ${unsentCharges(sql`books.month`)}) as is_payable
    from (
      select booking_id, month, -sum(amount)::integer as owed from ${ledgerLines}
      where booking_id = any(${bookingIds}) and account = 'owed_to_owners' group by 1, 2) as books
    join ${bookings} on ${bookings.id} = books.booking_id,
    lateral (
      select coalesce(sum(amount) filter (where status = 'queued'), 0)::integer as queued,
        coalesce(sum(netted) filter (where ${isLive}), 0)::integer as netted,
        coalesce(bool_or(not ${isLive}), false) as is_overdue,
        coalesce(bool_or(status = 'failed' and failure not in ${passingFailures}), false) as is_stuck
      from ${transfers} where booking_id = books.booking_id and month is not distinct from books.month) as sent
    where owed <> 0 or queued <> 0 or netted > 0`,
};

interface Row extends Omit<OpenShare, "bookingId" | "endsAt"> {
  bookingId: string | null;
  endsAt: string;
  laterStay: Stay | null;
  netted: Cents;
  isPayable: boolean;
}

/**
 * Where an owner stands. With her queued transfers, the shares less the debt are her balance in the ledger. Only the
 * bookings that `itemise` selects, and those with a case or dispute, come one by one.
 */
export async function readPosition(
  { db, clock }: Store,
  ownerId: string,
  itemise: SQL = sql`select null::uuid where false`,
): Promise<Position> {
  const month = sql`open.month`;
  // One statement, so that a transfer that is being booked is seen on both sides or on neither.
  const { rows } = await db.execute<{ rows: Row[] | null }>(sql`
    with itemised as (
      select id from ${bookings} where owner_id = ${ownerId} and id = any(array(
        (${itemise})
        union select booking_id from ${disputes} where status = 'open'
        union select booking_id from ${supportCases} where closed_at is null)))
    select json_agg(each) as rows from (
      select null::uuid as "bookingId", case when later_stay is not null then month end as month,
        later_stay as "laterStay", ends_at as "endsAt", sum(amount) as amount, sum(netted) as netted,
        is_payable as "isPayable", is_overdue as overdue, case when is_stuck then 'failed' end as hold, null::json as charges
      from ${currentParts(db, shareSummary, [ownerId])}
      where booking_id not in (table itemised)
      group by 2, later_stay, ends_at, is_payable, is_overdue, is_stuck
      union all
      select booking_id, month, later_stay, open.ends_at, amount, netted, is_payable, is_overdue,
        coalesce(${freezeOf(month)}, case when is_stuck then 'failed' end),
        (select json_agg(
          json_build_object('paymentId', ${payments.id}, 'share', ${shareLeft})
          order by ${payments.createdAt}) from ${unsentCharges(month)})
      from (${counted(db, shareSummary, sql`array(table itemised)`)}) as open
      join ${bookings} on ${bookings.id} = open.booking_id
    ) as each`);

  const shares: Position["shares"] = [];
  let debt = 0;
  for (const { bookingId, month, laterStay, charges, netted, isPayable, ...row } of rows[0]?.rows ?? []) {
    const endsAt = month && laterStay ? periodOf({ ...laterStay, to: month }).end : new Date(row.endsAt);
    debt -= netted;
    if (isPayable) shares.push({ ...row, endsAt, ...(bookingId && { bookingId, month, charges }) });
    // Until a stay is over, an extension can still make up for it.
    else if (endsAt <= clock.now()) debt -= row.amount;
  }
  return { shares, debt: Math.max(0, debt), surplus: Math.max(0, -debt) };
}

/** Only the shares that neither their date nor a hold keeps back, and what they come to after the debt. */
export async function readReleased(store: Store, ownerId: string, itemise?: SQL) {
  const { shares: open, debt, surplus } = await readPosition(store, ownerId, itemise);
  const shares = open.filter(({ hold, endsAt }) => !hold && releaseOf(endsAt) <= store.clock.now());
  return { shares, debt, surplus, owed: shares.reduce((sum, { amount }) => sum + amount, -debt) };
}

/** The same with each share by itself, for when they are about to be paid. */
export async function listReleased(store: Store, ownerId: string) {
  const now = store.clock.now();
  const ended = sql`select booking_id from ${currentParts(store.db, shareSummary, [ownerId])}
    where is_payable and earned_at <= ${lastReleasedEnd(now)}`;
  const { shares, ...rest } = await readReleased({ ...store, clock: { now: () => now } }, ownerId, ended);
  return { ...rest, shares: shares.filter(isItemised) };
}
