import { z } from "zod";
import { parseInput } from "@/lib/core/input";
import type { Cents } from "@/lib/core/money";
import { checkStayShape, readStay } from "@/lib/core/parse-stay";
import { Refusal } from "@/lib/core/refusal";
import { periodOf, type Stay } from "@/lib/core/stay";
import { extendBookedSpace, requireRoomToExtend } from "../checkout/booked-space";
import { amountInput } from "../checkout/checkout-input";
import { requireExpectedTotal } from "../checkout/draft-booking";
import { requireRoomForHold } from "../checkout/hold-limits";
import { openSession } from "../checkout/open-session";
import { addPaymentAttempt, findHoldingPayment } from "../checkout/payment-attempt";
import { closeHold } from "../checkout/settle-payment";
import type { PaymentContext, Store } from "../context";
import { findByPass, withBooking } from "../find-booking";
import type { BookingRow, PaymentRow } from "../tables";
import { lastRefundableDay, requireActive } from "../terms";
import { applyExtension, extensionPrice } from "./apply-extension";

/** The new last day, which defaults to the present one, and for a timed stay the new end time. */
interface NewEnd {
  pass: unknown;
  to?: unknown;
  end_time?: unknown;
}

export interface ExtensionQuote {
  /** The whole stay once extended. */
  stay: Stay;
  /** What is left to pay. */
  amount: Cents;
}

export type Extension = { state: "extended" } | { state: "to_pay"; checkoutUrl: string };

/** Refuses unless the spot is open and free for the extra time. */
export async function quoteExtension({ db, clock }: Store, input: NewEnd): Promise<ExtensionQuote> {
  const booking = await findByPass(db, input.pass);
  const stay = longerStay(booking, input, clock.now());
  // What her own unpaid extension holds is free for her.
  const hold = await findHoldingPayment(db, booking.id);
  const heldUntil = hold ? periodOf(hold.stay).end : booking.endsAt;
  if (periodOf(stay).end > heldUntil) await requireRoomToExtend(db, { ...booking, endsAt: heldUntil }, stay);
  return { stay, amount: extensionPrice(booking, stay) };
}

/** Holds the extra time and says where to pay, or extends at once when there is nothing to pay. */
export async function extendBooking(
  context: PaymentContext,
  input: NewEnd & { expected_total: unknown },
): Promise<Extension> {
  const { db, clock, settings } = context;
  const { expected_total } = parseInput(z.object({ expected_total: amountInput }), input);
  const { id, stay: present } = await findByPass(db, input.pass);
  const { end } = periodOf(stayUntil(present, input, clock.now()));
  const isSame = (hold: PaymentRow) =>
    periodOf(hold.stay).end.getTime() === end.getTime() && clock.now() < hold.checkAt;

  const earlier = await findHoldingPayment(db, id);
  if (earlier && !isSame(earlier)) await closeHold(context, earlier);

  const payment = await withBooking(context, id, async (store, booking) => {
    requireActive(booking, clock.now());
    // The second half of a double click finds its work done.
    if (booking.endsAt.getTime() === end.getTime()) return undefined;
    const stay = longerStay(booking, input, clock.now());
    const amount = extensionPrice(booking, stay);
    requireExpectedTotal(amount, expected_total);
    const hold = await findHoldingPayment(store.db, id);
    if (hold && isSame(hold)) return hold;
    if (hold) throw new Refusal("invalid_input", "extension_pending");

    if (amount > 0) await requireRoomForHold({ db: store.db, settings }, booking);
    await extendBookedSpace(store.db, booking, stay);
    if (amount > 0)
      return addPaymentAttempt({ ...store, settings }, booking, { kind: "extension", stay, amount });
    await applyExtension(store, booking, stay, 0);
    return undefined;
  });
  return payment
    ? { state: "to_pay", checkoutUrl: await openSession(context, payment) }
    : { state: "extended" };
}

function stayUntil(stay: Stay, { to, end_time }: NewEnd, now: Date): Stay {
  return readStay(
    { ...stay, to: to || stay.to, end_time: stay.end_time && (end_time || stay.end_time) },
    now,
  );
}

function longerStay(booking: BookingRow, input: NewEnd, now: Date): Stay {
  requireActive(booking, now);
  const stay = stayUntil(booking.stay, input, now);
  if (periodOf(stay).end <= booking.endsAt) {
    throw new Refusal("invalid_input", "not_later", { field: stay.end_time ? "end_time" : "to" });
  }
  checkStayShape(stay, now);
  requireRefundableUntilEnd(booking, stay);
  return stay;
}

function requireRefundableUntilEnd(booking: BookingRow, stay: Stay): void {
  const lastDay = lastRefundableDay(booking);
  if (stay.to > lastDay)
    throw new Refusal("too_far_ahead", "extension", { field: "to", params: { lastDay } });
}
