import type { Cents } from "@/lib/core/money";
import { sumOfLines } from "@/lib/core/price-stay";
import { deduct, listPaidOrders, readBookingTotal, readLines, readSoldPrice } from "@/lib/payments/orders";
import { findHoldingPayment, type Payment } from "@/lib/payments/payments";
import { readKept } from "@/lib/payments/refundable";
import type { OrderRow } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { endHold } from "../checkout/end-hold";
import { hasFinalPrice } from "../overstay/rules";
import { giveBackExcess, listOverstays } from "../overstay/settle-overstay";
import type { BookingRow } from "../tables";
import { creditOrder } from "./credit-order";

/**
 * A credit gives nothing of a payment that her bank has returned already. When an appeal takes that money back from
 * her, the credit is due after all. Call it under the booking's lock, after a verdict.
 */
export async function completeCredits(store: Store, booking: BookingRow, payment: Payment): Promise<void> {
  const { db } = store;
  if (payment.overstayId) {
    const overstay = (await listOverstays(db, booking.id)).find(({ id }) => id === payment.overstayId);
    if (overstay && hasFinalPrice(overstay)) await giveBackExcess(store, booking, overstay, overstay.price);
    return;
  }
  const { order: from } = payment;
  const due = Math.min(await readKept(db, payment), await readWithheld(db, booking, from));
  if (due <= 0) return;
  // A change that awaits payment was billed against a total that this lowers.
  const hold = await findHoldingPayment(db, booking.id);
  if (hold?.order.kind === "move" || hold?.order.kind === "extension")
    await endHold(store, booking, hold, "lapsed");
  const stay = booking.stay.monthly ? from.stay : booking.stay;
  await creditOrder(store, booking, { kind: "credit", stay, from, lines: deduct("after_appeal", due) });
}

async function readWithheld(db: Database, { id, stay }: BookingRow, sale: OrderRow): Promise<Cents> {
  let withheld = 0;
  for (const order of await listPaidOrders(db, id)) {
    if (stay.monthly && order.saleId !== sale.id) continue;
    const lines = await readLines(db, order);
    withheld += sumOfLines(lines.filter(({ kind }) => kind === "refunded_before" || kind === "after_appeal"));
  }
  if (stay.monthly || withheld <= 0) return withheld;
  // Each change is priced against all that she paid, so it repeats or makes up what earlier ones withheld.
  return Math.min(withheld, (await readBookingTotal(db, id)) - (await readSoldPrice(db, id)).total);
}
