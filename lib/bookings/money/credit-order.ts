import type { Cents } from "@/lib/core/money";
import { sumOfLines } from "@/lib/core/price-stay";
import type { Stay } from "@/lib/core/stay";
import { addOrder, deduct, type Line, markPaid } from "@/lib/payments/orders";
import { oweRefund } from "@/lib/payments/owe-refund";
import { listRefundable } from "@/lib/payments/refundable";
import type { CreditKind, OrderRow } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import type { BookingRow } from "../tables";
import { recordRefundsOwed } from "./refund-booking";

export interface Credit {
  kind: CreditKind;
  /** The booking's whole stay, as it is afterwards. */
  stay: Stay;
  /** They add up to zero or less. */
  lines: Line[];
  /** The sale whose payment gives it back. Without one, the latest payments do. */
  from?: Pick<OrderRow, "id">;
}

export interface CreditQuote {
  /** All that she gets back. */
  refund: Cents;
  /** The part of it that waits until her bank has decided a dispute. */
  afterDispute: Cents;
}

/** What a credit gives back: never what staff or her bank have returned already. */
export async function quoteCredit(
  db: Database,
  bookingId: string,
  { lines, from }: Pick<Credit, "lines" | "from">,
): Promise<CreditQuote> {
  const paid = await listRefundable(db, bookingId, from);
  const most = (part: "kept" | "amount") => paid.reduce((sum, payment) => sum + payment[part], 0);
  const refund = Math.min(0 - sumOfLines(lines), most("kept"));
  return { refund, afterDispute: Math.max(0, refund - most("amount")) };
}

/**
 * Stores a credit as a paid order and owes its refund, which is always its total. Call it under the booking's
 * lock. The stay, the timeline's event and any mail about the cause are left to the caller.
 */
export async function creditOrder(
  store: Store,
  booking: BookingRow,
  credit: Credit,
): Promise<CreditQuote & { order: OrderRow }> {
  const { kind, stay, lines, from } = credit;
  const quote = await quoteCredit(store.db, booking.id, credit);
  const { refund: amount } = quote;
  const debt = { amount, reason: "credit", borneBy: "shared" } as const;
  const { owed, fromOwner } = await oweRefund(store, booking, debt, { from, awaitsDisputes: true });
  await recordRefundsOwed(store, owed);
  const order = await addOrder(store, booking, {
    kind,
    stay,
    saleId: from?.id,
    total: 0 - amount,
    commission: fromOwner - amount,
    lines: [...lines, ...deduct("refunded_before", sumOfLines(lines) + amount)],
  });
  await markPaid(store, order);
  return { ...quote, order };
}
