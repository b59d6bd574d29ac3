import { and, asc, desc, eq, gt } from "drizzle-orm";
import { z } from "zod";
import type { Day } from "@/lib/core/brussels-time";
import type { Cents } from "@/lib/core/money";
import { toDecimal, totalOf } from "@/lib/core/money";
import { type Month, monthAround } from "@/lib/core/months";
import { sumOfLines } from "@/lib/core/price-stay";
import { breakdownOf, type PriceDetails } from "@/lib/core/public-price";
import type { Stay } from "@/lib/core/stay";
import { listPaidOrders, readLines, readSoldPrice } from "@/lib/payments/orders";
import { listPayments } from "@/lib/payments/payments";
import { lostTo } from "@/lib/payments/refundable";
import { listRefunds, type RefundState, stateOf } from "@/lib/payments/refunds";
import type { OrderRow, SaleKind } from "@/lib/payments/tables";
import { disputes, orders, payments } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { fullAddress } from "../booked-place";
import { findByPass } from "../find-booking";

/** What she bought or was credited: a month, a closure, a dropped day. */
export interface ReceiptItem {
  kind: "booked" | "extended" | "moved" | "dropped" | "month" | (typeof monthDeductions)[number];
  days: Day[];
  amount: Cents;
  month?: Month;
}

export interface Receipt {
  reference: string;
  cancelled: boolean;
  email: string;
  plate: string;
  spotName: string;
  address: string;
  stay: Stay;
  /** The one month that it is about, if it is not about all. */
  month?: Month;
  /** Of the whole stay, as it was sold. A monthly stay has `items` in place of a breakdown. */
  price: Pick<PriceDetails, "total" | "breakdown">;
  /** What the total is more than the breakdown, because what was sold before a change keeps its price. */
  asSold?: Cents;
  /** The part of that price which was too small to charge for a change. */
  waived: Cents;
  /** Only if the stay is monthly, or days were dropped. */
  items?: ReceiptItem[];
  /** What she paid for time after her stay, beside its price. */
  extraTime?: Cents;
  payments: { kind: SaleKind; paidAt: Date; amount: Cents; month?: Month }[];
  /** With what her bank gave her after a dispute. */
  refunds: { amount: Cents; state: RefundState | "returnedByBank"; at: Date; month?: Month }[];
  /** Paid less refunded. */
  net: Cents;
}

/**
 * Made from stored orders, so it reads the same whatever becomes of the listing or the price rule. `month` is any
 * day of one paid month. Anything else gives the whole booking's receipt, which names its months.
 */
export async function getReceipt(
  { db }: Pick<Store, "db">,
  input: { pass: unknown; month?: unknown },
): Promise<Receipt> {
  const booking = await findByPass(db, input.pass);
  const { id, reference, email, plate, place, stay } = booking;
  const paidOrders = await listPaidOrders(db, id);
  const { data: day = "" } = z.iso.date().safeParse(input.month);
  const month = paidOrders.map(monthOfOrder).find((each) => each && each.from <= day && day <= each.to);
  const isShown = (part: { month?: Month }) => !month || part.month?.index === month.index;

  const movements = await readMovements(db, id);
  const [paid, refunds] = [movements.paid.filter(isShown), movements.refunds.filter(isShown)];
  const extraTime = totalOf(movements.extraTime.filter(isShown));
  return {
    reference,
    cancelled: booking.status === "cancelled",
    email,
    plate,
    spotName: place.name,
    address: fullAddress(place),
    stay,
    month,
    ...(stay.monthly
      ? await priceOfMonths(
          db,
          paidOrders.filter((order) => isShown({ month: monthOfOrder(order) })),
        )
      : { ...(await priceOfStay(db, id)), items: droppedItems(paidOrders) }),
    ...(extraTime > 0 && { extraTime }),
    payments: paid,
    refunds,
    net: totalOf(paid) - totalOf(refunds),
  };
}

const monthOfOrder = ({ stay }: OrderRow) => (stay.monthly ? monthAround(stay.from, stay.to) : undefined);

async function priceOfStay(db: Database, bookingId: string) {
  const { total, lines, asSold, waived } = await readSoldPrice(db, bookingId);
  return {
    price: { total: toDecimal(total), breakdown: breakdownOf(lines) },
    waived,
    ...(asSold !== 0 && { asSold }),
  };
}

function droppedItems(paid: OrderRow[]): ReceiptItem[] | undefined {
  if (!paid.some(({ kind }) => kind === "drop")) return undefined;
  return paid.map(({ kind, stay: { except = [] }, total: amount }, index) => {
    const days = except.filter((day) => !paid[index - 1]?.stay.except?.includes(day));
    if (kind === "drop") return { kind: "dropped", days, amount };
    if (kind === "credit") return { kind: "after_appeal", days: [], amount };
    const change = kind === "move" ? "moved" : "extended";
    return { kind: kind === "stay" ? "booked" : change, days: [], amount };
  });
}

const monthDeductions = ["closed_day", "unused_month", "refunded_before", "after_appeal", "waived"] as const;

async function priceOfMonths(db: Database, paid: OrderRow[]) {
  const items: ReceiptItem[] = [];
  for (const order of paid.toSorted((a, b) => a.stay.to.localeCompare(b.stay.to))) {
    const lines = await readLines(db, order);
    const month = monthOfOrder(order);
    const deducted = monthDeductions.flatMap((kind): ReceiptItem[] => {
      const alike = lines.filter((line) => line.kind === kind);
      return alike.length > 0
        ? [{ kind, days: alike.flatMap(({ days }) => days), amount: sumOfLines(alike), month }]
        : [];
    });
    const amount = order.total - totalOf(deducted);
    if (amount !== 0) items.push({ kind: "month", days: [], amount, month });
    items.push(...deducted);
  }
  return { price: { total: toDecimal(totalOf(items)), breakdown: [] }, waived: 0, items };
}

async function readMovements(db: Database, bookingId: string) {
  const hasMoney = and(eq(payments.bookingId, bookingId), gt(payments.received, 0));
  const received = await listPayments(db, hasMoney, asc(payments.paidAt), desc(orders.kind));
  const months = new Map(received.map(({ id, order }) => [id, monthOfOrder(order)]));
  const disputed = await db.select().from(disputes).where(eq(disputes.bookingId, bookingId));
  return {
    extraTime: received
      .filter(({ overstayId, status }) => overstayId && status === "paid")
      .map(({ id, received: amount }) => ({ amount, month: months.get(id) })),
    paid: received.map((row) => ({
      kind: row.order.kind,
      paidAt: row.paidAt ?? row.createdAt,
      amount: row.received,
      month: months.get(row.id),
    })),
    refunds: [
      ...(await listRefunds(db, bookingId)).map((row) => ({
        amount: row.amount,
        state: stateOf(row),
        at: row.createdAt,
        month: months.get(row.paymentId),
      })),
      ...disputed.map((row) => ({
        amount: lostTo(row),
        state: "returnedByBank" as const,
        at: row.closedAt ?? row.openedAt,
        month: months.get(row.paymentId),
      })),
    ].filter(({ amount }) => amount > 0),
  };
}
