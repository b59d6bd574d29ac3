import { cancelWithFullRefund } from "@/lib/bookings/changes/cancel-booking";
import { hasOpenCase } from "@/lib/bookings/is-share-frozen";
import { readMoney } from "@/lib/bookings/money/read-money";
import { findMonthSale, refundBooking, refundInput } from "@/lib/bookings/money/refund-booking";
import type { BookingRow } from "@/lib/bookings/tables";
import { isActive } from "@/lib/bookings/terms";
import { visitsOf } from "@/lib/bookings/visits";
import { text } from "@/lib/core/input";
import { toDecimal } from "@/lib/core/money";
import { readBalances } from "@/lib/payments/ledger";
import { readHeldBack, readRefundable, requireRefundable } from "@/lib/payments/refundable";
import type { Store } from "@/lib/platform/context";
import { defineAction, type Plan } from "../define-action";
import type { Effect } from "../wording";
import { findByReference, lockByReference, referenceInput, requireConfirmed } from "./booking-by-reference";
import { planMonthlyEnd, requireChange } from "./end-monthly";
import { refundEffects } from "./refund-effects";

export const refundDriver = defineAction({
  name: "refund_booking",
  role: "support",
  input: referenceInput.extend(refundInput.omit({ booking_id: true }).shape),
  lock: lockByReference,
  async plan(context, input) {
    const booking = await findByReference(context, input);
    const { amount, borne_by } = input;
    const from = await findMonthSale(context.db, booking, input.month);
    const refundable = await requireRefundable(context.db, booking.id, amount, from);
    const division = await refundEffects(context, booking, [{ amount, from }], borne_by);
    return {
      subjects: [booking.reference],
      details: { amount, borne_by },
      effects: [
        ...division,
        { kind: from ? "left_of_month" : "left_to_refund", amount: refundable - amount },
        booking.status === "confirmed" && { kind: "booking_stands" },
        division.some(({ kind }) => kind === "owner_bears") && { kind: "owner_told" },
      ],
      apply: (actor) =>
        refundBooking(context, { ...input, actor, booking_id: booking.id, amount: toDecimal(amount) }),
    };
  },
});

export const cancelForDriver = defineAction({
  name: "cancel_booking",
  role: "support",
  input: referenceInput.extend({ reason: text(500).min(1) }),
  lock: lockByReference,
  plan: async (context, input) =>
    planCancellation(context, await findByReference(context, input), input.reason),
});

export async function planCancellation(store: Store, booking: BookingRow, reason: string): Promise<Plan> {
  const { id, reference, stay } = booking;
  const now = store.clock.now();
  requireConfirmed(booking);
  const caseStaysOpen: Effect | false = (await hasOpenCase(store.db, id)) && {
    kind: "case_stays_open",
    values: { reference },
  };
  if (stay.monthly && isPartlyUsed(booking, now)) {
    const plan = requireChange(booking, await planMonthlyEnd(store, booking, { when: "now", reason }));
    return { ...plan, effects: [...plan.effects, caseStaysOpen] };
  }
  const amount = (await readRefundable(store.db, id)) + (await readHeldBack(store.db, id));
  return {
    subjects: [reference],
    details: { amount },
    effects: [
      { kind: "booking_cancelled", values: { reference } },
      ...(await cancellationEffects(store, booking)),
      isPartlyUsed(booking, now) && { kind: "refunds_used_time" },
      stay.monthly === true && { kind: "renewals_stop" },
      caseStaysOpen,
    ],
    apply: (actor) => cancelWithFullRefund(store, { actor, booking_id: id, reason }),
  };
}

/** A monthly stay that has begun, or a weekly one with days behind it and days ahead. It can end and keep its past. */
export function isPartlyUsed(booking: BookingRow, now: Date): boolean {
  if (booking.stay.monthly) return booking.startsAt <= now;
  return isActive(booking, now) && visitsOf(booking).some(({ end }) => end <= now);
}

/** What cancelling does to the money: all goes back, and neither share nor commission is left. */
async function cancellationEffects({ db }: Store, booking: BookingRow): Promise<Effect[]> {
  const { id: bookingId, reference } = booking;
  const [refund, heldBack] = [await readRefundable(db, bookingId), await readHeldBack(db, bookingId)];
  const { share } = await readMoney(db, booking);
  const { owed_to_owners: unpaid } = await readBalances(db, { bookingId });
  const rest = refund + heldBack - share;
  const effects = [
    { kind: "guest_refunded", amount: refund, values: { reference } },
    { kind: "refund_waits_for_dispute", amount: heldBack, values: { reference } },
    { kind: "owner_bears", amount: share },
    { kind: "owner_owes", amount: share - Math.max(0, unpaid) },
    { kind: "platform_bears", amount: rest },
    { kind: "goodwill_recovered", amount: -rest },
  ] satisfies Effect[];
  return effects.filter(({ amount }) => amount > 0);
}
