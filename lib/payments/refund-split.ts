import type { Day } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import type { Database } from "@/lib/platform/database";
import { monthOfSale, readBalances } from "./ledger";
import type { Payment } from "./payments";
import { type FromSale, listRefundable } from "./refundable";
import type { Amounts, OrderRow, RefundBearer, RefundRow } from "./tables";

interface Rest {
  amount: Cents;
  /** What is left of the payment. */
  available: Cents;
  /** What owner and platform still have of the booking, or of the payment's month. */
  held: Record<"owed_to_owners" | "commission", Cents>;
}

/**
 * Who gives up what when `amount` goes back to a driver: the owner's share, the commission, or the platform's
 * goodwill. Neither owner nor platform gives more than she has: the other then gives the rest.
 */
export function splitRefund(
  bearer: RefundBearer,
  order: Pick<OrderRow, "total" | "commission">,
  { amount, available, held }: Rest,
): Amounts {
  if (bearer === "platform") return { goodwill: amount };
  // As a difference of what remains, so that several part refunds add up to the commission exactly.
  const commissionIn = (rest: Cents) => Math.round((order.commission * rest) / order.total);
  const inProportion = commissionIn(available) - commissionIn(available - amount);
  const wanted = bearer === "owner" ? 0 : inProportion;
  const least = amount - held.owed_to_owners;
  // More than both have goes back only when news from Stripe is late, and that news credits them in proportion.
  const commission =
    least > held.commission ? inProportion : Math.min(Math.max(wanted, least), held.commission);
  return { commission, owed_to_owners: amount - commission };
}

export interface RefundSource {
  from?: FromSale;
  /** Also promises what a bank holds for a dispute, once all else is used up. */
  awaitsDisputes?: boolean;
}

/** Which of a booking's payments gives back how much, latest first, and at whose cost. */
export async function splitOverPayments(
  db: Database,
  bookingId: string,
  debt: Pick<RefundRow, "amount" | "borneBy">,
  { from, awaitsDisputes }: RefundSource = {},
) {
  const paid = await listRefundable(db, bookingId, from);
  const free = paid.map((each) => ({ ...each, isDisputed: false }));
  const disputed = paid.map(({ payment, amount, kept }) => ({
    payment,
    amount: kept - amount,
    kept: kept - amount,
    isDisputed: true,
  }));

  const parts = [];
  const heldByMonth = new Map<Day | null, Rest["held"]>();
  let left = debt.amount;
  for (const { payment, amount: refundable, kept, isDisputed } of awaitsDisputes
    ? [...free, ...disputed]
    : free) {
    const amount = Math.min(left, refundable);
    if (amount === 0) continue;
    const month = monthOfSale(payment.order);
    const held = heldByMonth.get(month) ?? (await readHeld(db, payment));
    heldByMonth.set(month, held);
    const debits = splitRefund(debt.borneBy, payment.order, { amount, available: kept, held });
    parts.push({ payment, amount, debits, isDisputed });
    held.owed_to_owners -= debits.owed_to_owners ?? 0;
    held.commission -= debits.commission ?? 0;
    left -= amount;
  }
  if (left > 0) throw new Error(`Booking ${bookingId} cannot give back ${debt.amount} cents`);
  return parts;
}

/** What goes back through Stripe's dashboard or a bank has no chosen bearer, so owner and platform share it. */
export async function splitLoss(db: Database, payment: Payment, rest: Omit<Rest, "held">): Promise<Amounts> {
  return splitRefund("shared", payment.order, { ...rest, held: await readHeld(db, payment) });
}

const readHeld = (db: Database, { bookingId, order }: Payment) =>
  readBalances(db, { bookingId, month: monthOfSale(order), beforeTransfers: true });
