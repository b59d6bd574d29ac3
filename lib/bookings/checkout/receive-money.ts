import { and, eq, ne } from "drizzle-orm";
import { isAppError } from "@/lib/core/app-error";
import { currency } from "@/lib/core/money";
import { periodOf } from "@/lib/core/stay";
import { spots } from "@/lib/listings/tables";
import { type Entry, postEntry } from "@/lib/payments/ledger";
import { refundPayment } from "@/lib/payments/owe-refund";
import type { PaymentRow } from "@/lib/payments/tables";
import { raiseAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import type { Session } from "@/lib/stripe/checkout-sessions";
import { applyExtension, extensionPrice } from "../changes/apply-extension";
import { updateBooking } from "../find-booking";
import { queueMail } from "../mail/queue-mail";
import { recordRefundsOwed } from "../money/refund-booking";
import { recordEvent } from "../record-event";
import type { BookingRow } from "../tables";
import { extendBookedSpace, requireRoom, takeBookedSpace } from "./booked-space";
import { endHold } from "./end-hold";
import { findHoldingPayment, isHolding, updatePayment } from "./payment-attempt";

/** A paid session ends as a booked space or as a refund, never as neither. Call it under the booking's lock. */
export async function receiveMoney(
  store: Store,
  booking: BookingRow,
  attempt: PaymentRow,
  { session, live }: { session: Session; live: boolean },
): Promise<PaymentRow> {
  // Another currency, or play money, has no place in the ledger. Staff sort it out.
  const received = session.currency === currency && session.live === live ? session.amount : 0;
  const payment = await updatePayment(store.db, attempt, {
    received,
    paymentIntentId: session.paymentIntentId,
    chargeId: session.chargeId,
    paidAt: store.clock.now(),
  });
  const details = { amount: received, stripe_id: session.paymentIntentId };
  await recordEvent(store, booking.id, "payment_received", details);

  if (session.paymentId !== payment.id || received !== payment.amount) {
    await raiseAlert(store, { kind: "payment_mismatch", key: payment.id, bookingId: booking.id, details });
    return reject(store, booking, payment, "mismatch");
  }
  if (!(await secureSpace(store, booking, payment))) return reject(store, booking, payment, "late_payment");

  await postCharge(store, booking, payment, {
    owed_to_owners: payment.commission - received,
    commission: -payment.commission,
  });
  if (payment.kind === "extension") await applyExtension(store, booking, payment.stay, received);
  else await confirm(store, booking);
  return updatePayment(store.db, payment, { status: "paid" });
}

/** A hold that still stands has its space. Late money must find it free. */
async function secureSpace({ db, clock }: Store, booking: BookingRow, payment: PaymentRow): Promise<boolean> {
  const stillListed = await db.$count(
    spots,
    and(eq(spots.id, booking.spotId), ne(spots.status, "suspended")),
  );
  // A driver whose bank answers after the stay never had a pass, even if the space waited for her.
  const { end } = periodOf(payment.stay);
  if (!stillListed || booking.status === "cancelled" || end <= clock.now()) return false;
  if (isHolding(payment)) return true;

  try {
    if (payment.kind === "stay") {
      await requireRoom(db, booking);
      await takeBookedSpace(db, booking);
    } else {
      const stillApplies = end > booking.endsAt && extensionPrice(booking, payment.stay) === payment.amount;
      if (!stillApplies || (await findHoldingPayment(db, booking.id))) return false;
      await extendBookedSpace(db, booking, payment.stay);
    }
    return true;
  } catch (error) {
    if (isAppError(error, "spot_unavailable")) return false;
    throw error;
  }
}

async function confirm(store: Store, booking: BookingRow): Promise<void> {
  const confirmedAt = store.clock.now();
  await updateBooking(store.db, booking, {
    status: "confirmed",
    confirmedAt,
    browserKey: null,
    addressKey: null,
  });
  await recordEvent(store, booking.id, "confirmed");
  await queueMail(store, { bookingId: booking.id, kind: "confirmation" });
  await queueMail(store, { bookingId: booking.id, kind: "owner_booking" });
}

async function reject(
  store: Store,
  booking: BookingRow,
  payment: PaymentRow,
  reason: "mismatch" | "late_payment",
): Promise<PaymentRow> {
  const amount = payment.received;
  await recordEvent(store, booking.id, "payment_rejected", { reason });
  if (amount > 0) {
    await postCharge(store, booking, payment, { owed_to_guests: -amount });
    await recordRefundsOwed(store, [
      await refundPayment(store, payment, { amount, reason, borneBy: "shared" }),
    ]);
    await queueMail(store, { bookingId: booking.id, kind: "late_payment", about: payment.id, amount });
  }
  return endHold(store, booking, payment, "rejected");
}

function postCharge(store: Store, booking: BookingRow, payment: PaymentRow, credits: Entry["amounts"]) {
  return postEntry(store, {
    kind: "charge",
    subject: payment.id,
    bookingId: booking.id,
    ownerId: booking.ownerId,
    amounts: { stripe: payment.received, ...credits },
  });
}
