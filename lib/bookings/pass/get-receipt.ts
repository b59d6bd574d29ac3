import { and, asc, desc, eq, gt } from "drizzle-orm";
import type { Cents } from "@/lib/core/money";
import { partsOf, type Stay } from "@/lib/core/stay";
import { priceStay } from "@/lib/pricing/price-stay";
import { type PriceDetails, priceDetails } from "@/lib/pricing/public-price";
import { fullAddress } from "../booked-place";
import type { Store } from "../context";
import { findByPass } from "../find-booking";
import { listRefunds, type RefundSummary, summariseRefunds, totalOf } from "../refunds/refund-summary";
import { type PaymentRow, payments } from "../tables";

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
  refunds: (RefundSummary & { at: Date })[];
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
  const refunds = await listRefunds(db, booking.id);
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
    refunds: refunds.map((refund) => ({ ...summariseRefunds([refund]), at: refund.createdAt })),
    net: totalOf(paid) - totalOf(refunds),
  };
}
