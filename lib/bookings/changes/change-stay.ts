import { isDeepStrictEqual } from "node:util";
import { AppError } from "@/lib/core/app-error";
import type { Language } from "@/lib/core/language";
import type { Cents } from "@/lib/core/money";
import { priceStay } from "@/lib/core/price-stay";
import type { Stay } from "@/lib/core/stay";
import { partsOf, periodOf } from "@/lib/core/stay";
import type { PaymentContext } from "@/lib/payments/context";
import type { Bill } from "@/lib/payments/orders";
import { addOrder, billFor, readBookingTotal, requireExpectedTotal } from "@/lib/payments/orders";
import type { Payment } from "@/lib/payments/payments";
import { findHoldingPayment } from "@/lib/payments/payments";
import type { OrderKind } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { keyedHash } from "@/lib/platform/ids-and-secrets";
import { addPayment, openSession } from "../checkout/collect-order";
import { requireRoomForHold } from "../checkout/holds";
import { closeHold } from "../checkout/settle-payment";
import { withBooking } from "../find-booking";
import { holdChange } from "../periods";
import type { BookingRow } from "../tables";
import { requireAccess } from "../terms";
import { fulfilOrder } from "../transitions";

interface Change {
  kind: Exclude<OrderKind, "stay">;
  /** The whole stay, as it is to become. */
  stay: Stay;
  /** The difference that the driver was shown. */
  expectedTotal: Cents;
  /** Of the payment page, which leads back to the pass in it. */
  language: Language;
  /** Refuses what this kind of change does not allow. */
  check(store: Store, booking: BookingRow): Promise<void>;
}

/** The changed stay at the booking's own rates, less what was paid. */
export async function billChange(db: Database, booking: BookingRow, stay: Stay): Promise<Bill> {
  return billFor(priceStay(booking.rates, partsOf(stay)), await readBookingTotal(db, booking.id));
}

/**
 * A change to a booking's stay: bills the new stay, and holds its time beside the present one until the
 * difference is paid. Gives the page on which to pay, or nothing if the change was free and has been made.
 */
export async function changeStay(
  context: PaymentContext,
  present: BookingRow,
  { kind, stay, expectedTotal, language, check }: Change,
): Promise<string | undefined> {
  const { db, clock, settings } = context;
  const period = periodOf(stay);
  const fingerprint = keyedHash(settings, JSON.stringify([period, language]));
  const checkAndBill = async (store: Store, booking: BookingRow) => {
    await check(store, booking);
    const bill = await billChange(store.db, booking, stay);
    requireExpectedTotal(bill, expectedTotal);
    return bill;
  };
  const isSame = (hold: Payment) => hold.fingerprint === fingerprint && clock.now() < hold.checkAt;

  const earlier = await findHoldingPayment(db, present.id);
  if (earlier && !isSame(earlier)) {
    // A request that is going to be refused must not cost her the time that she holds.
    await checkAndBill(context, present);
    await closeHold(context, earlier);
  }

  const payment = await withBooking(context, present.id, async (store, booking) => {
    requireAccess(booking, clock.now());
    // The second half of a double click finds its work done.
    if (isDeepStrictEqual(period, { start: booking.startsAt, end: booking.endsAt })) return undefined;
    const bill = await checkAndBill(store, booking);
    const hold = await findHoldingPayment(store.db, booking.id);
    if (hold && isSame(hold)) return hold;
    if (hold) throw new AppError("invalid_input", "extension_pending");

    if (bill.total > 0) await requireRoomForHold({ db: store.db, settings }, booking);
    await holdChange(store.db, booking, stay);
    const order = await addOrder(store, booking, { kind, stay, ...bill });
    if (bill.total > 0)
      return addPayment({ ...store, settings }, { ...booking, language }, order, { fingerprint });
    await fulfilOrder(store, booking, order);
    return undefined;
  });
  return payment && openSession(context, payment);
}
