import { and, asc, desc, eq, gt } from "drizzle-orm";
import type { Cents } from "@/lib/core/money";
import { toDecimal, totalOf } from "@/lib/core/money";
import { breakdownOf, type PriceDetails } from "@/lib/core/public-price";
import type { Stay } from "@/lib/core/stay";
import { readSoldPrice } from "@/lib/payments/orders";
import { listPayments } from "@/lib/payments/payments";
import { lostTo } from "@/lib/payments/refundable";
import { listRefunds, type RefundState, stateOf } from "@/lib/payments/refunds";
import type { OrderKind } from "@/lib/payments/tables";
import { disputes, orders, payments } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import { fullAddress } from "../booked-place";
import { findByPass } from "../find-booking";

export interface Receipt {
  reference: string;
  cancelled: boolean;
  email: string;
  plate: string;
  spotName: string;
  address: string;
  stay: Stay;
  /** Of the whole stay, as it was sold. */
  price: Pick<PriceDetails, "total" | "breakdown">;
  /** The part of that price which was too small to charge for an extension. */
  waived: Cents;
  payments: { kind: OrderKind; paidAt: Date; amount: Cents }[];
  /** With what her bank gave her after a dispute. */
  refunds: { amount: Cents; state: RefundState | "returnedByBank"; at: Date }[];
  /** Paid less refunded. */
  net: Cents;
}

/** Made from stored orders, so it reads the same whatever becomes of the listing or the price rule. */
export async function getReceipt({ db }: Pick<Store, "db">, input: { pass: unknown }): Promise<Receipt> {
  const booking = await findByPass(db, input.pass);
  const { reference, email, plate, place, stay } = booking;
  const price = await readSoldPrice(db, booking.id);
  const hasMoney = and(eq(payments.bookingId, booking.id), gt(payments.received, 0));
  const received = await listPayments(db, hasMoney, asc(payments.paidAt), desc(orders.kind));
  const paid = received.map((row) => ({
    kind: row.order.kind,
    paidAt: row.paidAt ?? row.createdAt,
    amount: row.received,
  }));
  const disputed = await db.select().from(disputes).where(eq(disputes.bookingId, booking.id));
  const refunds = [
    ...(await listRefunds(db, booking.id)).map((row) => ({
      amount: row.amount,
      state: stateOf(row),
      at: row.createdAt,
    })),
    ...disputed.map((row) => ({
      amount: lostTo(row),
      state: "returnedByBank" as const,
      at: row.closedAt ?? row.openedAt,
    })),
  ].filter(({ amount }) => amount > 0);
  return {
    reference,
    cancelled: booking.status === "cancelled",
    email,
    plate,
    spotName: place.name,
    address: fullAddress(place),
    stay,
    price: { total: toDecimal(price.total), breakdown: breakdownOf(price.lines) },
    waived: price.waived,
    payments: paid,
    refunds,
    net: totalOf(paid) - totalOf(refunds),
  };
}
