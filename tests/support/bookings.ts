import { eq } from "drizzle-orm";
import { settlePayment } from "@/lib/bookings/checkout/settle-payment";
import { startCheckout } from "@/lib/bookings/checkout/start-checkout";
import { receiveWebhook } from "@/lib/bookings/receive-webhook";
import { bookings } from "@/lib/bookings/tables";
import { readBookingTotal } from "@/lib/payments/orders";
import { findPayment } from "@/lib/payments/payments";
import { payments } from "@/lib/payments/tables";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { quoteSpot } from "@/lib/search/get-spot";
import { addSpot } from "./spots";

export const thursday = "2027-04-22";

/** What a driver sends to book `spot` at its present price: Thursday, in English, from a new address. */
export async function orderFor(context, spot, overrides = {}) {
  const order = {
    spot_id: spot.id,
    from: thursday,
    email: `${randomId(8)}@example.com`,
    plate: "1-ABC-123",
    language: "en",
    ...overrides,
  };
  return { ...order, expected_total: order.expected_total ?? (await quoteSpot(context, order)).price.total };
}

/** An unpaid booking: its row, with `spot`, `order` and `checkout`. Without a `spot` it gets one of its own. */
export async function holdBooking(context, { spot: given = undefined, caller = {}, ...overrides } = {}) {
  const spot = given ?? (await addSpot(context));
  const order = await orderFor(context, spot, overrides);
  const checkout = await startCheckout(context, order, caller);
  const [booking] = await context.db.select().from(bookings).where(eq(bookings.token, checkout.token));
  return { ...(await reload(context, booking)), spot, order, checkout };
}

/** The same, paid and confirmed. It works on a sandbox context and on a running demo's. */
export async function paidBooking(context, options = {}) {
  const held = await holdBooking(context, options);
  const { payment, returnUrl } = await payAndSettle(context, held.checkout.checkout_url);
  return { ...held, ...(await reload(context, held)), payment, returnUrl };
}

/** Presses Pay in the sandbox, and tells the app nothing. Gives the address that the payer is sent back to. */
export async function pressPay(checkoutUrl) {
  const response = await fetch(`${checkoutUrl}/pay`, { method: "POST", redirect: "manual" });
  await response.body?.cancel();
  return response.headers.get("location");
}

export async function payAndSettle(context, checkoutUrl) {
  const returnUrl = await pressPay(checkoutUrl);
  const attempt = await findPayment(context.db, eq(payments.checkoutUrl, checkoutUrl));
  return { returnUrl, payment: await settlePayment(context, attempt) };
}

/** The booking's row as it is now, with its `total`. */
export async function reload({ db }, { id }) {
  const [booking] = await db.select().from(bookings).where(eq(bookings.id, id));
  return booking && { ...booking, total: await readBookingTotal(db, id) };
}

/** Hands the sandbox's waiting events, or the given ones, to the webhook's use case. */
export function deliverWebhooks(context, events = undefined) {
  return context.sandbox.deliverEvents({ to: (delivery) => receiveWebhook(context, delivery), events });
}
