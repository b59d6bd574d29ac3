import { z } from "zod";
import { cancelDays, quoteOwnerDrop } from "@/lib/bookings/changes/drop-days";
import { cancellableDays } from "@/lib/bookings/changes/open-days";
import type { BookingRow } from "@/lib/bookings/tables";
import { AppError } from "@/lib/core/app-error";
import type { Day } from "@/lib/core/brussels-time";
import { listOf, text } from "@/lib/core/input";
import { stayLimits } from "@/lib/core/stay";
import type { Store } from "@/lib/platform/context";
import { defineAction, type Plan } from "../define-action";
import { findByReference, lockByReference, referenceInput } from "./booking-by-reference";
import { planCancellation } from "./refund-driver";
import { refundEffects } from "./refund-effects";

export const cancelPatternDays = defineAction({
  name: "cancel_days",
  role: "support",
  input: referenceInput.extend({
    days: listOf(z.array(z.iso.date()).min(1).max(stayLimits.maxDays)),
    reason: text(500).min(1),
  }),
  lock: lockByReference,
  plan: async (context, input) => planCancelledDays(context, await findByReference(context, input), input),
});

/** Without `days`, all that are left. The days that have passed stay paid. */
export async function planCancelledDays(
  store: Store,
  booking: BookingRow,
  { days: chosen, reason }: { days?: Day[]; reason: string },
): Promise<Plan> {
  const { id: booking_id, reference } = booking;
  const left = cancellableDays(booking, store.clock.now());
  if (left.length === 0) throw new AppError("invalid_input", "no_days_left");
  const { days, stay, refund } = await quoteOwnerDrop(store, {
    actor: { kind: "operator" },
    booking_id,
    day: chosen ?? left,
  });
  if (!stay) return planCancellation(store, booking, reason);
  const span = { from: days[0] as Day, to: days.at(-1) as Day };
  return {
    subjects: [reference],
    details: { amount: refund },
    effects: [
      { kind: "days_cancelled", days: span, values: { reference, count: days.length } },
      ...(await refundEffects(store, booking, [{ amount: refund, awaitsDisputes: true }], "shared")),
      { kind: "days_left", values: { count: left.length - days.length } },
    ],
    basis: days,
    apply: (actor) => cancelDays(store, { actor, booking_id, day: days, reason }),
  };
}
