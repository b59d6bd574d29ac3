import type { SQL } from "drizzle-orm";
import { and, eq, isNotNull, ne, sql } from "drizzle-orm";
import { AppError } from "@/lib/core/app-error";
import type { Cents } from "@/lib/core/money";
import { toDecimal } from "@/lib/core/money";
import type { PriceLine } from "@/lib/core/price-stay";
import { commissionOn, priceLineKinds, sumOfLines } from "@/lib/core/price-stay";
import { spreadVat, vatPercentOf } from "@/lib/core/vat";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { minimumCharge } from "@/lib/stripe/checkout-sessions";
import { findSeller } from "@/lib/tax/profile";
import type { Deduction, OrderKind, OrderRow } from "./tables";
import { orderLines, orders } from "./tables";

export type Line = Omit<PriceLine, "kind"> & { kind: PriceLine["kind"] | Deduction };

/** What an order would charge. Its lines add up to its total. */
export interface Bill {
  total: Cents;
  lines: Line[];
}

/** The price of a whole stay, less what was paid before. Too little to charge is nothing, and nothing is credited. */
export function billFor(price: Bill, paidBefore: Cents = 0): Bill {
  const difference = price.total - paidBefore;
  const total = difference < minimumCharge ? 0 : difference;
  return {
    total,
    lines: [...price.lines, ...deduct("paid_before", paidBefore), ...deduct("waived", difference - total)],
  };
}

/** Money moves only at the price that the driver saw. */
export function requireExpectedTotal({ total }: Bill, expected: Cents): void {
  if (total === expected) return;
  throw new AppError("price_changed", "total", {
    field: "expected_total",
    params: { total: toDecimal(total) },
  });
}

/** Stores an unpaid order. From here on, nothing prices it again. */
export async function addOrder<Kind extends OrderKind>(
  { db, clock }: Store,
  booking: { id: string; ownerId: string; commissionPercent: number },
  {
    lines,
    ...columns
  }: Bill & { kind: Kind } & Pick<OrderRow, "stay"> & Partial<Pick<OrderRow, "commission" | "saleId">>,
): Promise<OrderRow & { kind: Kind }> {
  const { kind, stay, saleId, total, commission = commissionOn(total, booking.commissionPercent) } = columns;
  const commissionOf = (some: Line[]) =>
    some.length === lines.length ? commission : commissionOn(sumOfLines(some), booking.commissionPercent);
  // A credit takes VAT back as it was charged, whatever the owner has become since.
  const seller =
    total < 0
      ? (await listPaidOrders(db, booking.id)).findLast(({ id }) => id === (saleId ?? id))?.seller
      : await findSeller(db, booking.ownerId);
  const vat = spreadVat(
    lines.map((line) => sumOfLines([line])),
    vatPercentOf(seller?.status),
  );
  const [order] = await db
    .insert(orders)
    .values({
      bookingId: booking.id,
      kind,
      stay,
      saleId,
      seller,
      total,
      commission,
      createdAt: clock.now(),
    })
    .returning();
  if (!order) throw new Error("The order was not stored");
  await db.insert(orderLines).values(
    lines.map((line, index) => ({
      ...line,
      orderId: order.id,
      position: index + 1,
      vat: vat[index],
      // As a difference of running totals, so that rounding leaves the order's commission whole.
      commission: commissionOf(lines.slice(0, index + 1)) - commissionOf(lines.slice(0, index)),
    })),
  );
  return { ...order, kind };
}

/** Call it under the booking's lock. */
export async function markPaid({ db, clock }: Store, { id, bookingId }: OrderRow): Promise<void> {
  const position = (await db.$count(orders, paidOrdersOf(bookingId))) + 1;
  await db.update(orders).set({ paidAt: clock.now(), position }).where(eq(orders.id, id));
}

/** What a booking costs: its stay, paid or not, and its paid changes and months, less credits. Other refunds and overstays leave it as it is. */
export const bookingTotal = (bookingId: string | SQL) => sql<Cents>`(
  select sum(total)::integer from orders
  where booking_id = ${bookingId} and kind <> 'overstay' and (kind = 'stay' or paid_at is not null))`;

export async function readBookingTotal(db: Database, bookingId: string): Promise<Cents> {
  const { rows } = await db.execute<{ total: Cents }>(sql`select ${bookingTotal(bookingId)} as total`);
  return rows[0]?.total ?? 0;
}

/** Whether nothing was paid for the booking since this change was billed. */
export async function isStillDue(db: Database, order: OrderRow): Promise<boolean> {
  return (
    deducted(await readLines(db, order), "paid_before") === (await readBookingTotal(db, order.bookingId))
  );
}

/** The price of a stay that is not monthly, as it was sold. Its last paid change, or else its first order, holds it. */
export async function readSoldPrice(
  db: Database,
  bookingId: string,
): Promise<{ total: Cents; lines: PriceLine[]; asSold: Cents; waived: Cents }> {
  const last = (await listPaidOrders(db, bookingId)).findLast(({ saleId }) => !saleId);
  if (!last) throw new Error(`Booking ${bookingId} has no paid order`);
  const all = await readLines(db, last);
  const lines = all.filter((line): line is PriceLine => priceLineKinds.some((kind) => kind === line.kind));
  const asSold = 0 - deducted(all, "as_sold");
  return { total: sumOfLines(lines) + asSold, lines, asSold, waived: deducted(all, "waived") };
}

/** The sales and credits of its stay, in the order in which they took effect. */
export const listPaidOrders = (db: Database, bookingId: string): Promise<OrderRow[]> =>
  db
    .select()
    .from(orders)
    .where(and(paidOrdersOf(bookingId), ne(orders.kind, "overstay")))
    .orderBy(orders.position);

export const readLines = (db: Database, { id }: OrderRow): Promise<Line[]> =>
  db.select().from(orderLines).where(eq(orderLines.orderId, id)).orderBy(orderLines.position);

const paidOrdersOf = (bookingId: string) => and(eq(orders.bookingId, bookingId), isNotNull(orders.paidAt));

export const deduct = (kind: Deduction, amount: Cents): Line[] =>
  amount === 0 ? [] : [{ kind, days: [], quantity: 1, unitPrice: -amount }];

const deducted = (lines: Line[], kind: Deduction) =>
  0 - sumOfLines(lines.filter((line) => line.kind === kind));
