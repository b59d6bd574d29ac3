import { and, eq, isNotNull, or } from "drizzle-orm";
import { z } from "zod";
import { currency, toDecimal } from "@/lib/core/money";
import { amountSchema } from "@/lib/core/public-price";
import { countDays, stayOf } from "@/lib/core/stay";
import type { PaymentContext } from "@/lib/payments/context";
import { readBookingTotal } from "@/lib/payments/orders";
import { findHoldingPayment } from "@/lib/payments/payments";
import { readRefundSummary, refundStates } from "@/lib/payments/refunds";
import type { Database } from "@/lib/platform/database";
import { understoodStaySchema } from "@/lib/search/search-result";
import { trySettlePayment } from "./checkout/settle-payment";
import { bookingNotFound, findById, isSecret } from "./find-booking";
import { type BookingRow, bookingStatuses, bookings } from "./tables";

/** The same for a token and a pass: no address, personal detail, pass or access code. */
export const bookingSchema = understoodStaySchema.extend({
  status: z.enum(bookingStatuses),
  reference: z.string().describe("For people to read out. It opens nothing."),
  spot_id: z.string(),
  total: amountSchema,
  currency: z.literal(currency),
  expires_at: z.string().nullable().describe("While held: until when."),
  refund: amountSchema.describe("What has been or will be paid back."),
  refund_status: z.enum(refundStates).nullable(),
  renews: z.boolean().optional().describe("Of a monthly stay: whether it goes on until it is stopped."),
  last_day: z.string().nullable().optional().describe("Of a monthly stay: its last day, once it has one."),
});

export type PublicBooking = z.output<typeof bookingSchema>;

/** `key` is the checkout's token or the pass. */
export async function getBooking(context: PaymentContext, { key }: { key: unknown }): Promise<PublicBooking> {
  const { db } = context;
  const [booking] = isSecret(key)
    ? await db
        .select()
        .from(bookings)
        .where(or(eq(bookings.token, key), and(eq(bookings.pass, key), isNotNull(bookings.confirmedAt))))
    : [];
  if (!booking) throw bookingNotFound();

  const hold = booking.status === "held" && (await findHoldingPayment(db, booking.id));
  if (!hold || context.clock.now() < hold.holdUntil) return publicBooking(db, booking);
  await trySettlePayment(context, hold);
  return publicBooking(db, await findById(db, booking.id));
}

export async function publicBooking(db: Database, booking: BookingRow): Promise<PublicBooking> {
  const hold = booking.status === "held" ? await findHoldingPayment(db, booking.id) : undefined;
  const refund = await readRefundSummary(db, booking.id);
  return {
    status: booking.status,
    reference: booking.reference,
    spot_id: booking.spotId,
    ...stayOf(booking.stay),
    days: countDays(booking.stay),
    total: toDecimal(await readBookingTotal(db, booking.id)),
    currency,
    expires_at: hold?.holdUntil.toISOString() ?? null,
    refund: toDecimal(refund?.amount ?? 0),
    refund_status: refund?.state ?? null,
    ...(booking.stay.monthly && {
      renews: !booking.lastDay && (booking.status === "confirmed" || booking.status === "held"),
      last_day: booking.lastDay,
    }),
  };
}
