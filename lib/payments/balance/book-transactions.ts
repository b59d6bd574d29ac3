import { eq, inArray } from "drizzle-orm";
import { z } from "zod";
import { dayMs } from "@/lib/core/brussels-time";
import { raiseAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import type { BalanceTransaction } from "@/lib/stripe/balance";
import type { PaymentContext } from "../context";
import { postEntry } from "../ledger";
import { type Account, type EntryKind, payments } from "../tables";
import { stripeTransactions } from "./tables";

interface PaymentRef {
  id: string;
  bookingId: string;
}

/** Stores and books the transactions that are new, each exactly once. */
export async function bookTransactions(context: PaymentContext, listed: BalanceTransaction[]): Promise<void> {
  const { db, clock } = context;
  const ids = listed.map(({ id }) => id);
  const known = await db
    .select({ id: stripeTransactions.id })
    .from(stripeTransactions)
    .where(inArray(stripeTransactions.id, ids));
  for (const transaction of listed.toReversed()) {
    if (known.some(({ id }) => id === transaction.id)) continue;
    const payment = await findPaymentOf(context, transaction);
    await db.transaction((tx) => book({ db: tx, clock }, transaction, payment));
  }
}

async function findPaymentOf(
  { db, stripe }: PaymentContext,
  { paymentId, paymentIntentId }: BalanceTransaction,
): Promise<PaymentRef | undefined> {
  const find = async (column: typeof payments.id | typeof payments.paymentIntentId, value: string) => {
    const [payment] = await db
      .select({ id: payments.id, bookingId: payments.bookingId })
      .from(payments)
      .where(eq(column, value));
    return payment;
  };
  const settled = paymentIntentId && (await find(payments.paymentIntentId, paymentIntentId));
  if (settled) return settled;
  // A refund or a dispute can be read before Oprit has heard of its charge, and only the charge bears our id.
  const named = paymentId ?? (paymentIntentId && (await stripe.readCharge(paymentIntentId)).paymentId);
  const { data: id } = z.uuid().safeParse(named);
  return id ? find(payments.id, id) : undefined;
}

/** What a payment itself moved is booked with its booking, as it happens. That leaves its fees. */
async function book(store: Store, transaction: BalanceTransaction, payment: PaymentRef | undefined) {
  const { id, type, purpose, amount, fee, createdAt, awaitsBank } = transaction;
  const [stored] = await store.db
    .insert(stripeTransactions)
    .values({
      ...{ id, type, amount, fee, createdAt },
      paymentId: payment?.id,
      awaitedBank: awaitsBank,
      readAt: store.clock.now(),
    })
    .onConflictDoNothing()
    .returning({ id: stripeTransactions.id });
  if (!stored) return;

  const post = (kind: EntryKind, account: Account, moved: number) =>
    postEntry(store, {
      kind,
      subject: id,
      bookingId: payment?.bookingId ?? null,
      ownerId: null,
      paymentId: payment?.id,
      amounts: { stripe: moved, [account]: -moved },
    });
  if (purpose === "fee") return post("stripe_fee", "stripe_fees", amount - fee);
  if (purpose === "own_payout" || purpose === "top_up") await post(purpose, "bank", amount);
  else if (!payment) {
    // With its fee, which is no cost of Oprit's.
    await post("unexplained", "unexplained", amount - fee);
    return reportUnexplained(store, transaction);
  }
  await post("stripe_fee", "stripe_fees", -fee);
}

const recentDays = 7;

/** An account with a past of its own can bring thousands to the first sweep, so the old ones share one alert. */
async function reportUnexplained(store: Store, { id, amount, fee, createdAt }: BalanceTransaction) {
  if (amount === fee) return;
  const isRecent = createdAt.getTime() > store.clock.now().getTime() - recentDays * dayMs;
  await raiseAlert(store, {
    kind: "unexplained_money",
    key: isRecent ? id : "earlier",
    bookingId: null,
    details: { amount: amount - fee, stripe_id: id },
  });
}
