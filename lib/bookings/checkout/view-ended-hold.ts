import { and, eq } from "drizzle-orm";
import type { PaymentContext } from "@/lib/payments/context";
import type { PaymentStatus } from "@/lib/payments/tables";
import { payments } from "@/lib/payments/tables";
import { isSecret } from "../find-booking";
import { bookings } from "../tables";
import { trySettlePayment } from "./settle-payment";

/** `unconfirmed`: the time ran out, and Stripe has yet to say whether she paid in it. */
export type HoldEnding = "expired" | "declined" | "refunded" | "unconfirmed";

const endings: Partial<Record<PaymentStatus, HoldEnding>> = {
  open: "unconfirmed",
  lapsed: "unconfirmed",
  expired: "expired",
  declined: "declined",
  rejected: "refunded",
};

/** For a driver who is back at the spot: how the checkout with this token ended, if it bought nothing. */
export async function viewEndedHold(
  context: PaymentContext,
  { token, spotId }: { token: unknown; spotId: string },
): Promise<HoldEnding | undefined> {
  if (!isSecret(token)) return undefined;
  const [found] = await context.db
    .select({ payment: payments })
    .from(bookings)
    .innerJoin(payments, eq(payments.bookingId, bookings.id))
    .where(and(eq(bookings.token, token), eq(bookings.spotId, spotId), eq(payments.kind, "stay")));
  if (!found) return undefined;
  const { payment } = found;
  if (payment.status !== "open") return endings[payment.status];
  if (context.clock.now() < payment.holdUntil) return undefined;
  return endings[((await trySettlePayment(context, payment)) ?? payment).status];
}
