import { and, eq, inArray } from "drizzle-orm";
import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { parseInput } from "@/lib/core/input";
import { languageOf } from "@/lib/core/language";
import { amountInput } from "@/lib/core/public-price";
import type { PaymentContext } from "@/lib/payments/context";
import { requireExpectedTotal } from "@/lib/payments/orders";
import { findPayment, holdingStatuses } from "@/lib/payments/payments";
import { orders, payments, type Sale } from "@/lib/payments/tables";
import type { Database } from "@/lib/platform/database";
import { addPayment, openSession } from "../checkout/collect-order";
import { closeHold } from "../checkout/settle-payment";
import { answer, type ByDriver } from "./report-overstay";
import type { OverstayRow } from "./tables";

/** The page on which she pays the price that she has seen. A saved method is never charged for it. */
export async function payOverstay(
  context: PaymentContext,
  input: ByDriver & { overstay_id?: unknown; expected_total?: unknown; language?: unknown },
): Promise<string> {
  const { clock, settings } = context;
  const earlier = await answer(context, input, ({ db }, _, overstay) => findTry(db, overstay));
  if (earlier?.status === "open" && earlier.checkAt <= clock.now()) await closeHold(context, earlier);

  const payment = await answer(context, input, async (store, booking, overstay) => {
    const { expected_total } = parseInput(z.object({ expected_total: amountInput }), input);
    const order = await findDue(store.db, overstay);
    if (!order) throw new AppError("invalid_input", "overstay_not_due");
    requireExpectedTotal({ total: order.total, lines: [] }, expected_total);
    const attempt = await findTry(store.db, overstay);
    if (attempt?.status === "processing") throw new AppError("invalid_input", "overstay_processing");
    const payer = { ...booking, language: languageOf(input.language) ?? booking.language };
    return attempt ?? addPayment({ ...store, settings }, payer, order, { overstayId: overstay.id });
  });
  return openSession(context, payment);
}

export async function findDue(db: Database, { orderId }: OverstayRow): Promise<Sale | undefined> {
  const [order] = orderId ? await db.select().from(orders).where(eq(orders.id, orderId)) : [];
  return order && { ...order, kind: "overstay" };
}

export const findTry = (db: Database, { id }: OverstayRow) =>
  findPayment(db, and(eq(payments.overstayId, id), inArray(payments.status, holdingStatuses)));
