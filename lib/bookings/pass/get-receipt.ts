import { and, asc, desc, eq, gt } from "drizzle-orm";
import type { Cents } from "@/lib/core/money";
import { priceStay } from "@/lib/core/price-stay";
import { type PriceDetails, priceDetails } from "@/lib/core/public-price";
import { partsOf, type Stay } from "@/lib/core/stay";
import { lostTo } from "@/lib/payments/refundable";
import { listRefunds, type RefundState, stateOf, totalOf } from "@/lib/payments/refunds";
import type { PaymentRow } from "@/lib/payments/tables";
import { disputes, payments } from "@/lib/payments/tables";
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
  /** The whole stay at the booked rates. */
  price: PriceDetails;
  /** The part of that price which was too small to charge for an extension. */
  waived: Cents;
  payments: { kind: PaymentRow["kind"]; paidAt: Date; amount: Cents }[];
  /** With what her bank gave her after a dispute. */
  refunds: { amount: Cents; state: RefundState | "returnedByBank"; at: Date }[];
  /** Paid less refunded. */
  net: Cents;
}

/** Made from what was frozen on the booking, so it reads the same whatever becomes of the listing. */
export async function getReceipt({ db }: Pick<Store, "db">, input: { pass: unknown }): Promise<Receipt> {
  const booking = await findByPass(db, input.pass);
  const { reference, email, plate, place, stay } = booking;
  const price = priceStay(booking.rates, partsOf(stay));
  const received = await db
    .select()
    .from(payments)
    .where(and(eq(payments.bookingId, booking.id), gt(payments.received, 0)))
    .orderBy(asc(payments.paidAt), desc(payments.kind));
  const paid = received.map((row) => ({
    kind: row.kind,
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
    price: priceDetails(price),
    waived: price.total - booking.total,
    payments: paid,
    refunds,
    net: totalOf(paid) - totalOf(refunds),
  };
}
