import { sql } from "drizzle-orm";
import { dayMs, hourMs } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import { raiseAlert, resolveAlert } from "@/lib/platform/alerts";
import type { Database } from "@/lib/platform/database";
import type { PaymentContext } from "../context";
import { readBalances } from "../ledger";
import { bookTransactions } from "./book-transactions";
import { matchBookings } from "./match-bookings";
import { type Reading, type StripeBalanceRow, stripeBalance, stripeTransactions } from "./tables";

/** How far back a reading reaches beyond the last one, since a transaction can be listed later than it is dated. */
const reach = { usual: 2 * hourMs, wide: 14 * dayMs, all: Number.POSITIVE_INFINITY };

/**
 * Books what has moved Stripe's balance since the last sweep, and compares the ledger with that balance. The
 * transactions add up to the balance, so one that was listed too late to be read shows as an `unlisted` amount.
 * It is then looked for further back, and at the next sweep, once, in the whole history.
 */
export async function sweepBalance(context: PaymentContext): Promise<void> {
  const { db, clock } = context;
  await db.insert(stripeBalance).values({}).onConflictDoNothing();
  const last = await findComparison(db);
  if (last?.reading) await finishReading(context, last.reading);

  let look = await catchUp(context, reach.usual);
  const isOld = look?.unlisted === last?.unlisted;
  if (look?.unlisted && !isOld) look = await catchUp(context, reach.wide);
  else if (look?.unlisted && !last?.wasSearched) look = await catchUp(context, reach.all);
  await matchBookings(context);
  if (!look) return;

  const { theirs, unlisted } = look;
  const ours = (await readBalances(db)).stripe;
  const wasSearched = unlisted !== 0 && isOld;
  const comparedAt = clock.now();
  await db.transaction(async (tx) => {
    await tx.update(stripeBalance).set({
      comparedAt,
      theirs,
      ours,
      unlisted,
      wasSearched,
      ...(ours === theirs && { agreedAt: comparedAt }),
    });
    const alert = { kind: "balance_differs", key: "stripe", bookingId: null } as const;
    if (unlisted === 0) await resolveAlert({ db: tx, clock }, alert.kind, alert.key);
    else if (wasSearched && !last?.wasSearched)
      await raiseAlert({ db: tx, clock }, { ...alert, details: { amount: unlisted } });
  });
}

export async function findComparison(db: Database): Promise<StripeBalanceRow | undefined> {
  const [row] = await db.select().from(stripeBalance);
  return row;
}

const mostLooks = 3;

/** Reads up to now. Stripe's balance says something only if it stood still meanwhile, so a busy moment gives none. */
async function catchUp(
  context: PaymentContext,
  reachMs: number,
): Promise<{ theirs: Cents; unlisted: Cents } | undefined> {
  const { db, clock, stripe } = context;
  let before = await stripe.readBalance();
  for (let look = 1; look <= mostLooks; look++) {
    const readUntil = (await findComparison(db))?.readUntil?.getTime() ?? 0;
    const since = new Date(Math.max(0, readUntil - (look === 1 ? reachMs : reach.usual)));
    await finishReading(context, { startedAt: clock.now().toISOString(), since: since.toISOString() });
    const listed = await sumTransactions(db);
    const theirs = await stripe.readBalance();
    if (theirs === before) return { theirs, unlisted: theirs - listed };
    before = theirs;
  }
  return undefined;
}

/** Stores its place after each page. Two sweeps may overwrite each other's, which only makes one read a page again. */
async function finishReading(context: PaymentContext, reading: Reading): Promise<void> {
  const { db, stripe } = context;
  let { after } = reading;
  do {
    const page = await stripe.listBalanceTransactions({ since: new Date(reading.since), after });
    await bookTransactions(context, page.transactions);
    after = page.next;
    await db
      .update(stripeBalance)
      .set(
        after
          ? { reading: { ...reading, after } }
          : { reading: null, readUntil: new Date(reading.startedAt) },
      );
  } while (after);
}

async function sumTransactions(db: Database): Promise<Cents> {
  const { amount, fee } = stripeTransactions;
  const [row] = await db
    .select({ net: sql`coalesce(sum(${amount} - ${fee}), 0)`.mapWith(Number) })
    .from(stripeTransactions);
  return row?.net ?? 0;
}
