import { z } from "zod";
import { endMoments, endMonthly, previewEndMonthly } from "@/lib/bookings/monthly/stop-monthly";
import type { BookingRow } from "@/lib/bookings/tables";
import { AppError } from "@/lib/core/app-error";
import { text } from "@/lib/core/input";
import type { Store } from "@/lib/platform/context";
import { defineAction, type Plan } from "../define-action";
import { findByReference, lockByReference, referenceInput, requireConfirmed } from "./booking-by-reference";
import { refundEffects } from "./refund-effects";

const endInput = z.object({ when: z.enum(endMoments), reason: text(500).min(1) });

export const endMonthlyStay = defineAction({
  name: "end_monthly",
  role: "support",
  input: referenceInput.extend(endInput.shape),
  lock: lockByReference,
  async plan(context, input) {
    const booking = await findByReference(context, input);
    if (!booking.stay.monthly) throw new AppError("invalid_input", "not_a_monthly_stay");
    return requireChange(booking, await planMonthlyEnd(context, booking, input));
  },
});

/** The months and days that the driver has had stay paid. `isIdle` if the stay ends by then anyway. */
export async function planMonthlyEnd(
  store: Store,
  booking: BookingRow,
  { when, reason }: z.output<typeof endInput>,
): Promise<Plan & { isIdle: boolean }> {
  requireConfirmed(booking);
  const { id: booking_id, reference } = booking;
  const { lastDay, refunds, refund, owed, isCancellation } = await previewEndMonthly(store, booking, when);
  const debts = refunds.map(({ orderId, amount }) => ({
    amount,
    from: { id: orderId },
    awaitsDisputes: true,
  }));
  const values = { reference };
  const isIdle = !isCancellation && lastDay === booking.lastDay && refund + owed === 0;
  return {
    isIdle,
    subjects: [reference],
    details: { amount: refund },
    effects: [
      isCancellation
        ? { kind: "booking_cancelled", values }
        : { kind: isIdle ? "ends_anyway" : "monthly_ends", days: { from: lastDay, to: lastDay }, values },
      ...(await refundEffects(store, booking, debts, "shared")),
      owed > 0 && { kind: "guest_owes", amount: owed },
    ],
    apply: (actor) => endMonthly(store, { actor, booking_id, when, reason }),
  };
}

export function requireChange({ lastDay }: BookingRow, plan: Plan & { isIdle: boolean }): Plan {
  if (plan.isIdle) throw new AppError("invalid_input", "ends_anyway", { params: { day: String(lastDay) } });
  return plan;
}
