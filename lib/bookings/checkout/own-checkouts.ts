import { and, eq } from "drizzle-orm";
import type { Cents } from "@/lib/core/money";
import { outside, overlap } from "@/lib/core/periods";
import type { Stay } from "@/lib/core/stay";
import { neededPeriods } from "@/lib/core/stay";
import { countFreeSpaces } from "@/lib/listings/availability/count-free-spaces";
import type { PaymentContext } from "@/lib/payments/context";
import { findPayment } from "@/lib/payments/payments";
import type { PaymentStatus } from "@/lib/payments/tables";
import { orders, payments } from "@/lib/payments/tables";
import type { Platform, Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { keyedHash } from "@/lib/platform/ids-and-secrets";
import { findById, isSecret } from "../find-booking";
import type { BookingRow } from "../tables";
import { bookings } from "../tables";
import { isActive } from "../terms";
import { findBrowserHolds } from "./holds";
import { trySettlePayment } from "./settle-payment";

export interface OwnHold {
  spotId: string;
  stay: Stay;
  amount: Cents;
  expiresAt: Date;
  /** Absent while the bank is processing the payment, or when Stripe gave no page. */
  checkoutUrl: string | null;
  /** The bank has yet to answer about the stay that was asked about. */
  isProcessing: boolean;
  /** The stay that was asked about is free once a new checkout has replaced this hold. */
  makesRoom: boolean;
}

/** What this browser holds, at one spot or at any. To a driver who backs out of paying, her own hold must not read "taken". */
export async function viewOwnHold(
  context: Pick<Platform, "db" | "clock" | "settings">,
  input: { browserId: string | undefined; spotId?: string; stay: Stay },
): Promise<OwnHold | undefined> {
  const { db, clock, settings } = context;
  const { browserId } = input;
  const [hold] = browserId ? await findBrowserHolds(db, keyedHash(settings, browserId)) : [];
  if (!hold) return undefined;
  const { spotId } = await findById(db, hold.bookingId);
  if (input.spotId && input.spotId !== spotId) return undefined;

  const [wanted, held] = [
    neededPeriods(input.stay, clock.now()),
    neededPeriods(hold.order.stay, clock.now()),
  ];
  const overlaps = wanted.some((period) => held.some((own) => overlap(period, own)));
  const periods = outside(wanted, held);
  const isRestFree = periods.length === 0 || (await countFreeSpaces(context, { spotId, periods })) > 0;
  const isOpen = hold.status === "open";
  return {
    spotId,
    stay: hold.order.stay,
    amount: hold.amount,
    expiresAt: hold.holdUntil,
    checkoutUrl: isOpen && clock.now() < hold.holdUntil ? hold.checkoutUrl : null,
    isProcessing: !isOpen && overlaps,
    makesRoom: isOpen && overlaps && isRestFree,
  };
}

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
  input: OwnCheckout,
): Promise<HoldEnding | undefined> {
  const booking = await findOwnCheckout(context.db, input);
  const payment =
    booking &&
    (await findPayment(context.db, and(eq(payments.bookingId, booking.id), eq(orders.kind, "stay"))));
  if (!payment) return undefined;
  if (payment.status !== "open") return endings[payment.status];
  if (context.clock.now() < payment.holdUntil) return undefined;
  return endings[((await trySettlePayment(context, payment)) ?? payment).status];
}

/** The stay that the checkout with this token bought at a spot. To its driver, that must not merely read "taken". */
export async function viewOwnBooking({ db, clock }: Store, input: OwnCheckout): Promise<Stay | undefined> {
  const booking = await findOwnCheckout(db, input);
  return booking && isActive(booking, clock.now()) ? booking.stay : undefined;
}

interface OwnCheckout {
  token: unknown;
  spotId: string;
}

async function findOwnCheckout(
  db: Database,
  { token, spotId }: OwnCheckout,
): Promise<BookingRow | undefined> {
  if (!isSecret(token)) return undefined;
  const [booking] = await db
    .select()
    .from(bookings)
    .where(and(eq(bookings.token, token), eq(bookings.spotId, spotId)));
  return booking;
}
