import { AppError } from "@/lib/core/app-error";
import type { PaymentContext } from "@/lib/payments/context";
import type { PaymentRow } from "@/lib/payments/tables";
import { raiseAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import { isRefusedByStripe, whatStripeSaid } from "@/lib/stripe/stripe-client";
import { withBooking } from "../find-booking";
import { reloadPayment, updatePayment } from "./payment-attempt";

/** Where to pay. Asking again, even after a lost reply, leads to the same Checkout Session. */
export async function openSession(context: PaymentContext, payment: PaymentRow): Promise<string> {
  if (payment.checkoutUrl) return payment.checkoutUrl;
  if (!payment.sessionRequest) throw holdEnded();

  const session = await context.payments.createSession(payment.sessionRequest).catch(async (cause) => {
    context.log.error({ err: cause, payment: payment.id }, "Stripe did not open a Checkout Session");
    if (isRefusedByStripe(cause)) await tellOperator(context, cause);
    throw new AppError("service_unavailable", "payments", { cause });
  });
  if (!session.offersBancontact)
    context.log.warn("Checkout does not offer Bancontact. Enable it in Stripe's dashboard.");

  // The link is given out only if the hold still stands. A session that nobody can reach expires by itself.
  const { checkoutUrl } = await withBooking(context, payment.bookingId, async ({ db }) => {
    const current = await reloadPayment(db, payment);
    if (current.status !== "open" || current.sessionId) return current;
    return updatePayment(db, current, {
      sessionId: session.id,
      checkoutUrl: session.url,
      sessionRequest: null,
      checkAt: current.holdUntil,
    });
  });
  if (!checkoutUrl) throw holdEnded();
  return checkoutUrl;
}

/** Once a day: what stops one checkout usually stops them all. */
function tellOperator(store: Store, refusal: unknown): Promise<void> {
  const key = store.clock.now().toISOString().slice(0, 10);
  const details = { said: whatStripeSaid(refusal) };
  return raiseAlert(store, { kind: "checkout_refused", key, bookingId: null, details });
}

const holdEnded = () => new AppError("spot_unavailable", "hold_ended");
