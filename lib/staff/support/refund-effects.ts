import { readMoney } from "@/lib/bookings/money/read-money";
import { divideDebt } from "@/lib/bookings/refunds/owe-refund";
import { readHeldBack, readRefundable } from "@/lib/bookings/refunds/refundable";
import type { BookingRow } from "@/lib/bookings/tables";
import type { Cents } from "@/lib/core/money";
import { readBalances } from "@/lib/payments/ledger";
import type { Account, RefundBearer } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import type { Effect } from "../effect";

/** Who gets and who gives up what, by the division that the ledger will be given. */
export async function refundEffects(
  { db }: Store,
  { id: bookingId, reference }: BookingRow,
  debt: { amount: Cents; borneBy: RefundBearer },
): Promise<Effect[]> {
  const parts = await divideDebt(db, bookingId, debt);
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
export async function cancellationEffects({ db }: Store, booking: BookingRow): Promise<Effect[]> {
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
