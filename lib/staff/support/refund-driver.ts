import { cancelWithFullRefund } from "@/lib/bookings/changes/cancel-booking";
import { hasOpenCase } from "@/lib/bookings/is-share-frozen";
import { readMoney } from "@/lib/bookings/money/read-money";
import { refundBooking, refundInput } from "@/lib/bookings/money/refund-booking";
import type { BookingRow } from "@/lib/bookings/tables";
import { AppError } from "@/lib/core/app-error";
import { text } from "@/lib/core/input";
import { type Cents, toDecimal } from "@/lib/core/money";
import { readBalances } from "@/lib/payments/ledger";
import { splitOverPayments } from "@/lib/payments/refund-split";
import { readHeldBack, readRefundable, requireRefundable } from "@/lib/payments/refundable";
import type { Account, RefundBearer } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import { defineAction } from "../define-action";
import type { Effect } from "../wording";
import { findByReference, lockByReference, referenceInput } from "./booking-by-reference";

export const refundDriver = defineAction({
  name: "refund_booking",
  role: "support",
  input: referenceInput.extend(refundInput.omit({ booking_id: true }).shape),
  lock: lockByReference,
  async plan(context, input) {
    const booking = await findByReference(context, input);
    const { amount, borne_by } = input;
    const refundable = await requireRefundable(context.db, booking.id, amount);
    const division = await refundEffects(context, booking, { amount, borneBy: borne_by });
    return {
      subjects: [booking.reference],
      details: { amount, borne_by },
      effects: [
        ...division,
        { kind: "left_to_refund", amount: refundable - amount },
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
  async plan(context, input) {
    const booking = await findByReference(context, input);
    const { id, reference, status } = booking;
    if (status !== "confirmed")
      throw new AppError("invalid_input", status === "cancelled" ? "booking_cancelled" : "never_paid");
    const amount = (await readRefundable(context.db, id)) + (await readHeldBack(context.db, id));
    return {
      subjects: [reference],
      details: { amount },
      effects: [
        { kind: "booking_cancelled", values: { reference } },
        ...(await cancellationEffects(context, booking)),
        (await hasOpenCase(context.db, id)) && { kind: "case_stays_open", values: { reference } },
      ],
      apply: (actor) => cancelWithFullRefund(context, { actor, booking_id: id, reason: input.reason }),
    };
  },
});

/** Who gets and who gives up what, by the division that the ledger will be given. */
async function refundEffects(
  { db }: Store,
  { id: bookingId, reference }: BookingRow,
  debt: { amount: Cents; borneBy: RefundBearer },
): Promise<Effect[]> {
  const parts = await splitOverPayments(db, bookingId, debt);
  const from = (account: Account) => parts.reduce((sum, { debits }) => sum + (debits[account] ?? 0), 0);
  const { owed_to_owners: unpaid } = await readBalances(db, { bookingId });
  const effects = [
    { kind: "guest_refunded", amount: debt.amount, values: { reference } },
    { kind: "owner_bears", amount: from("owed_to_owners") },
    { kind: "owner_owes", amount: from("owed_to_owners") - Math.max(0, unpaid) },
    { kind: "platform_bears", amount: from("commission") + from("goodwill") },
  ] satisfies Effect[];
  return effects.filter(({ amount }) => amount > 0);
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
