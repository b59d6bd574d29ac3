import { isDeepStrictEqual } from "node:util";
import { AppError } from "@/lib/core/app-error";
import type { Language } from "@/lib/core/language";
import type { Cents } from "@/lib/core/money";
import { periodsOf, type Stay } from "@/lib/core/stay";
import type { PaymentContext } from "@/lib/payments/context";
import type { Bill } from "@/lib/payments/orders";
import { addOrder, requireExpectedTotal } from "@/lib/payments/orders";
import type { Payment } from "@/lib/payments/payments";
import { findHoldingPayment } from "@/lib/payments/payments";
import type { Store } from "@/lib/platform/context";
import { takeTurn } from "@/lib/platform/database";
import { keyedHash } from "@/lib/platform/ids-and-secrets";
import { givesPromised, type Invoicing, requirePromisedInvoice } from "@/lib/tax/letting";
import { findSeller } from "@/lib/tax/profile";
import { addPayment, openSession } from "../checkout/collect-order";
import { giveUpMove } from "../checkout/end-hold";
import { requireRoomForHold } from "../checkout/holds";
import { closeHold } from "../checkout/settle-payment";
import { findByPass, withBooking } from "../find-booking";
import { creditOrder } from "../money/credit-order";
import { holdChange } from "../periods";
import { recordEvent } from "../record-event";
import type { BookingRow } from "../tables";
import { requireAccess } from "../terms";
import { fulfilOrder, transition } from "../transitions";
import { billChange, type StayChange } from "./price-change";

interface Change extends StayChange {
  kind: "extension" | "move";
  /** What the driver was shown: the difference for an extension, the new stay's whole price for a move. */
  expectedTotal: Cents;
  expectedInvoice?: Invoicing;
  /** Of the payment page, which leads back to the pass in it. */
  language: Language;
  /** Refuses what this kind of change does not allow. */
  check(store: Store, booking: BookingRow): Promise<void>;
}

/**
 * A change to a booking's stay: bills the new stay, and holds its time beside the present one until the
 * difference is paid. Gives the page on which to pay, or nothing if the change was free and has been made.
 */
export async function changeStay(
  context: PaymentContext,
  present: BookingRow,
  { kind, stay, expectedTotal, expectedInvoice, language, check }: Change,
): Promise<string | undefined> {
  const { db, clock, settings } = context;
  const fingerprint = keyedHash(settings, JSON.stringify([kind, periodsOf(stay), expectedTotal, language]));
  const billAsShown = async (store: Store, booking: BookingRow) => {
    const { price, ...bill } = await billChange(store.db, booking, { kind, stay });
    requireExpectedTotal({ ...bill, total: kind === "move" ? price : bill.total }, expectedTotal);
    if (bill.total > 0) requirePromisedInvoice(await findSeller(store.db, booking.ownerId), expectedInvoice);
    return bill;
  };
  const isSame = (hold: Payment) =>
    hold.fingerprint === fingerprint &&
    clock.now() < hold.checkAt &&
    givesPromised(hold.order.seller, expectedInvoice);

  const earlier = await findHoldingPayment(db, present.id);
  if (earlier && !isSame(earlier)) {
    // A request that is going to be refused must not cost her the time that she holds.
    await check(context, present);
    await billAsShown(context, present);
    await closeHold(context, earlier);
  }

  const payment = await withBooking(context, present.id, async (store, booking) => {
    requireAccess(booking, clock.now());
    // The second half of a double click finds its work done.
    if (hasStay(booking, stay)) return undefined;
    // Before the check can lock the spot, which a checkout also takes last.
    await takeTurn(store.db, "email", booking.email);
    await check(store, booking);
    const hold = await findHoldingPayment(store.db, booking.id);
    if (hold && isSame(hold)) return hold;
    const bill = await billAsShown(store, booking);
    if (hold) throw new AppError("invalid_input", "extension_pending");

    if (bill.total <= 0) {
      await changeAtOnce(store, booking, { kind, stay }, bill);
      return undefined;
    }
    await requireRoomForHold({ db: store.db, settings }, booking);
    const order = await addOrder(store, booking, { kind, stay, ...bill });
    await holdChange(store, booking, order);
    return addPayment({ ...store, settings }, { ...booking, language }, order, { fingerprint });
  });
  return payment && openSession(context, payment);
}

/** Whether the booking is for exactly this time already. */
export const hasStay = (booking: BookingRow, stay: Stay): boolean =>
  stay.from <= stay.to && !stay.monthly && isDeepStrictEqual(periodsOf(stay), periodsOf(booking.stay));

/** Makes a change that leaves nothing to collect, and owes what it gives back. Call it under the booking's lock. */
export async function changeAtOnce(
  store: Store,
  booking: BookingRow,
  { kind, stay, by, reason }: StayChange,
  bill: Bill,
): Promise<void> {
  await giveUpMove(store, booking);
  await holdChange(store, booking, { kind, stay, createdAt: store.clock.now() });
  if (kind === "extension" || (kind === "move" && bill.total === 0))
    return fulfilOrder(store, booking, await addOrder(store, booking, { kind, stay, ...bill }));
  const { order } = await creditOrder(store, booking, { kind, stay, lines: bill.lines });
  await transition(store, booking, { name: "change", order, by, reason });
}

/** Gives back the time of a change that awaits payment. If it turns out to be paid, the change is made instead. */
export async function dropChange(
  context: PaymentContext,
  input: { pass: unknown },
): Promise<"dropped" | "extended" | "moved" | "unmoved"> {
  const { id } = await findByPass(context.db, input.pass);
  const hold = await findHoldingPayment(context.db, id);
  if (!hold) return "dropped";
  const isMove = hold.order.kind === "move";
  const { status } = await closeHold(context, hold);
  if (status === "paid") return isMove ? "moved" : "extended";
  if (status === "processing") throw new AppError("invalid_input", "extension_processing");
  if (status === "expired")
    await recordEvent(context, id, isMove ? "move_dropped" : "extension_dropped", {}, hold.id);
  return isMove ? "unmoved" : "dropped";
}
