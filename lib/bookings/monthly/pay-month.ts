import { AppError } from "@/lib/core/app-error";
import { today } from "@/lib/core/brussels-time";
import { languageOf } from "@/lib/core/language";
import type { PaymentContext } from "@/lib/payments/context";
import { findHoldingPayment } from "@/lib/payments/payments";
import { addPayment, openSession } from "../checkout/collect-order";
import { closeHold } from "../checkout/settle-payment";
import { findByPass, withBooking } from "../find-booking";
import { readStanding, stillHasSpace, unbilledMonth } from "./standing";

/** The page on which she pays a month that could not be collected. The method that she uses serves the next ones. */
export async function payMonth(
  context: PaymentContext,
  input: { pass: unknown; language?: unknown },
): Promise<string> {
  const { db, clock, settings } = context;
  const { id } = await findByPass(db, input.pass);
  const earlier = await findHoldingPayment(db, id);
  if (earlier && !earlier.chargeRequest && earlier.checkAt <= clock.now() && earlier.status === "open")
    await closeHold(context, earlier);

  const payment = await withBooking(context, id, async (store, booking) => {
    const { plan, due, attempt } = await readStanding(store.db, booking);
    if (attempt?.chargeRequest || attempt?.status === "processing")
      throw new AppError("invalid_input", "month_processing");
    if (attempt) return attempt;
    if (!due?.sale || !plan.payBy || plan.payBy < today(clock.now()))
      throw new AppError("invalid_input", "no_month_to_pay");
    if (!(await stillHasSpace(store.db, booking))) throw new AppError("spot_unavailable", "no_renewal");
    const language = languageOf(input.language) ?? booking.language;
    const later = plan.priceChange?.isAgreed ? unbilledMonth(booking, plan, due.index + 1) : plan;
    return addPayment({ ...store, settings }, { ...booking, language }, due.sale, {}, later);
  });
  return openSession(context, payment);
}
