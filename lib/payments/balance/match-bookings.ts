import { randomUUID } from "node:crypto";
import { sql } from "drizzle-orm";
import { hourMs } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import { raiseAlert, resolveAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import { takeTurn } from "@/lib/platform/database";
import { postEntry } from "../ledger";

/** Two nightly reconciliations, either of which mends what a lost webhook left out. */
const graceHours = 50;

const batchSize = 200;

type Gap = {
  bookingId: string;
  /** By how much its debits under way have grown. */
  underWay: Cents;
  /** What else Stripe has moved and the ledger has not, if it is time to book that. */
  rest: Cents;
  /** Its `unexplained` so far, as a debit. */
  unexplained: Cents;
};

/**
 * Holds each booking's `stripe` lines against its transactions, all of which must have been read. Oprit books a
 * payment, refund, dispute or transfer itself, a little before or after Stripe lists it, so a gap is left alone
 * until it has lasted. If Oprit books it after all, that leaves the opposite gap, which takes it back.
 */
export async function matchBookings({ db, clock }: Store): Promise<void> {
  for (let isDone = false; !isDone; ) {
    isDone = await db.transaction(async (tx) => {
      const store = { db: tx, clock };
      await takeTurn(tx, "balance", "gaps");
      const gaps = await findGaps(store);
      for (const gap of gaps) await closeGap(store, gap);
      return gaps.length < batchSize;
    });
  }
}

/** One statement, so that it sees both sides at one moment. */
async function findGaps({ db, clock }: Store): Promise<Gap[]> {
  const quietSince = new Date(clock.now().getTime() - graceHours * hourMs);
  const { rows } = await db.execute<Gap>(sql`
    with sides as (
      select payment.booking_id, sum(txn.amount - txn.fee) as gap, 0 as unexplained, max(txn.read_at) as at,
        case when payment.received = 0 and bool_or(txn.awaited_bank) then sum(txn.amount) else 0 end as under_way
      from stripe_transactions txn join payments payment on payment.id = txn.payment_id
      group by payment.id
      union all
      select line.booking_id,
        case when line.account = 'stripe' then -line.amount else 0 end,
        case when line.account = 'unexplained' then line.amount else 0 end,
        entry.at,
        case when line.account = 'under_way' then line.amount else 0 end
      from ledger_lines line join ledger_entries entry on entry.id = line.entry_id
      where line.booking_id is not null and line.account in ('stripe', 'under_way', 'unexplained')
    ), gaps as (
      select booking_id, sum(under_way) as under_way, sum(gap - under_way) as rest,
        sum(unexplained) as unexplained, max(at) <= ${quietSince} as has_lasted
      from sides group by booking_id
    ), due as (
      select booking_id as "bookingId", under_way::integer as "underWay", unexplained::integer,
        case when has_lasted or rest between symmetric 0 and unexplained then rest::integer else 0 end as rest
      from gaps
    )
    select * from due where "underWay" <> 0 or rest <> 0 limit ${batchSize}`);
  return rows;
}

async function closeGap(store: Store, { bookingId, underWay, rest, unexplained }: Gap): Promise<void> {
  const entry = { subject: randomUUID(), bookingId, ownerId: null };
  await postEntry(store, {
    ...entry,
    kind: "debit_under_way",
    amounts: { stripe: underWay, under_way: -underWay },
  });
  if (rest === 0) return;
  await postEntry(store, { ...entry, kind: "unexplained", amounts: { stripe: rest, unexplained: -rest } });
  // An alert that stands names the earlier amount.
  await resolveAlert(store, "unexplained_money", bookingId);
  const amount = rest - unexplained;
  if (amount !== 0)
    await raiseAlert(store, { kind: "unexplained_money", key: bookingId, bookingId, details: { amount } });
}
