import { z } from "zod";
import { AppError } from "@/lib/core/app-error";
import { parseInput } from "@/lib/core/input";
import { languageOf } from "@/lib/core/language";
import type { Cents } from "@/lib/core/money";
import { checkStayShape, readStay } from "@/lib/core/parse-stay";
import { periodOf, type Stay } from "@/lib/core/stay";
import type { PaymentContext } from "@/lib/payments/context";
import type { PaymentRow } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import { extendBookedSpace } from "../checkout/booked-space";
import { amountInput } from "../checkout/checkout-input";
import { requireExpectedTotal } from "../checkout/draft-booking";
import { requireRoomForHold } from "../checkout/hold-limits";
import { keyedHash } from "../checkout/keyed-hash";
import { openSession } from "../checkout/open-session";
import { addPaymentAttempt, findHoldingPayment } from "../checkout/payment-attempt";
import { closeHold } from "../checkout/settle-payment";
import { findByPass, withBooking } from "../find-booking";
import type { BookingRow } from "../tables";
import { lastRefundableDay, requireAccess } from "../terms";
import { applyExtension, extensionPrice } from "./apply-extension";
import { findExtensionRoom, noRoomError } from "./extension-room";

/** The new last day, which defaults to the present one, and for a timed stay the new end time. */
interface NewEnd {
  pass: unknown;
  to?: unknown;
  end_time?: unknown;
  language?: unknown;
}

export interface ExtensionQuote {
  /** The whole stay once extended. */
  stay: Stay;
  /** What is left to pay. */
  amount: Cents;
}

export type Extension = { state: "extended" } | { state: "to_pay"; checkoutUrl: string };

/** Refuses unless the spot is open and free for the extra time. */
export async function quoteExtension(context: Store, input: NewEnd): Promise<ExtensionQuote> {
  return quote(context, await findByPass(context.db, input.pass), input);
}

/** Holds the extra time and says where to pay, or extends at once when there is nothing to pay. */
export async function extendBooking(
  context: PaymentContext,
  input: NewEnd & { expected_total: unknown },
): Promise<Extension> {
  const { db, clock, settings } = context;
  const { expected_total } = parseInput(z.object({ expected_total: amountInput }), input);
  const present = await findByPass(db, input.pass);
  const { id } = present;
  const language = languageOf(input.language) ?? present.language;
  const { end } = periodOf(stayUntil(present.stay, input, clock.now()));
  // The payment page speaks this language, and leads back to it.
  const fingerprint = keyedHash(settings, JSON.stringify([end, language]));
  const isSame = (hold: PaymentRow) => hold.fingerprint === fingerprint && clock.now() < hold.checkAt;

  const earlier = await findHoldingPayment(db, id);
  if (earlier && !isSame(earlier)) {
    // A request that is going to be refused must not cost her the time that she holds.
    requireExpectedTotal((await quote(context, present, input)).amount, expected_total);
    await closeHold(context, earlier);
  }

  const payment = await withBooking(context, id, async (store, booking) => {
    requireAccess(booking, clock.now());
    // The second half of a double click finds its work done.
    if (booking.endsAt.getTime() === end.getTime()) return undefined;
    const { stay, amount } = await quote(store, booking, input);
    requireExpectedTotal(amount, expected_total);
    const hold = await findHoldingPayment(store.db, id);
    if (hold && isSame(hold)) return hold;
    if (hold) throw new AppError("invalid_input", "extension_pending");

    if (amount > 0) await requireRoomForHold({ db: store.db, settings }, booking);
    await extendBookedSpace(store.db, booking, stay);
    if (amount > 0) {
      const attempt = { kind: "extension", stay, amount, fingerprint } as const;
      return addPaymentAttempt({ ...store, settings }, { ...booking, language }, attempt);
    }
    await applyExtension(store, booking, stay, 0);
    return undefined;
  });
  return payment
    ? { state: "to_pay", checkoutUrl: await openSession(context, payment) }
    : { state: "extended" };
}

async function quote(store: Store, booking: BookingRow, input: NewEnd): Promise<ExtensionQuote> {
  const stay = longerStay(booking, input, store.clock.now());
  const room = await findExtensionRoom(store, booking);
  if (!room.longest || periodOf(stay).end > periodOf(room.longest).end) {
    throw noRoomError(room, languageOf(input.language) ?? booking.language);
  }
  return { stay, amount: extensionPrice(booking, stay) };
}

function stayUntil(stay: Stay, { to, end_time }: NewEnd, now: Date): Stay {
  return readStay(
    { ...stay, to: to || stay.to, end_time: stay.end_time && (end_time || stay.end_time) },
    now,
  );
}

function longerStay(booking: BookingRow, input: NewEnd, now: Date): Stay {
  requireAccess(booking, now);
  const stay = stayUntil(booking.stay, input, now);
  const { end } = periodOf(stay);
  const field = stay.end_time ? "end_time" : "to";
  if (end <= booking.endsAt) throw new AppError("invalid_input", "not_later", { field });
  if (end <= now) throw new AppError("invalid_input", "end_passed", { field });
  checkStayShape(stay, now);
  requireRefundableUntilEnd(booking, stay);
  return stay;
}

function requireRefundableUntilEnd(booking: BookingRow, stay: Stay): void {
  const lastDay = lastRefundableDay(booking);
  if (stay.to > lastDay)
    throw new AppError("too_far_ahead", "extension", { field: "to", params: { lastDay } });
}
