import type { BookingRow } from "@/lib/bookings/tables";
import { type Cents, totalOf } from "@/lib/core/money";
import { monthAround } from "@/lib/core/months";
import { monthOfSale, readBalances } from "@/lib/payments/ledger";
import { type RefundSource, splitOverPayments } from "@/lib/payments/refund-split";
import type { Account, RefundBearer } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import type { Effect } from "../wording";

/** Who gets and who gives up what, and out of which month, by the division that the ledger will be given. */
export async function refundEffects(
  { db }: Store,
  { id: bookingId, reference, stay }: BookingRow,
  debts: ({ amount: Cents } & RefundSource)[],
  borneBy: RefundBearer,
): Promise<Effect[]> {
  const parts: Awaited<ReturnType<typeof splitOverPayments>> = [];
  for (const { amount, ...source } of debts)
    parts.push(...(await splitOverPayments(db, bookingId, { amount, borneBy }, source)));
  const debited = (account: Account, some = parts) =>
    some.reduce((sum, { debits }) => sum + (debits[account] ?? 0), 0);

  const months: Effect[] = [];
  let paidOutAlready = 0;
  for (const month of new Set(parts.map(({ payment }) => monthOfSale(payment.order)))) {
    const some = parts.filter(({ payment }) => monthOfSale(payment.order) === month);
    const { owed_to_owners: unpaid } = await readBalances(db, { bookingId, month });
    paidOutAlready += Math.max(0, debited("owed_to_owners", some) - Math.max(0, unpaid));
    if (month)
      months.push({ kind: "from_month", amount: totalOf(some), days: monthAround(stay.from, month) });
  }
  const values = { reference };
  const effects: Effect[] = [
    { kind: "guest_refunded", amount: totalOf(parts), values },
    ...months,
    { kind: "refund_waits_for_dispute", amount: totalOf(parts.filter((part) => part.isDisputed)), values },
    { kind: "owner_bears", amount: debited("owed_to_owners") },
    { kind: "owner_owes", amount: paidOutAlready },
    { kind: "platform_bears", amount: debited("commission") + debited("goodwill") },
  ];
  return parts.length > 0 ? effects.filter(({ amount = 0 }) => amount > 0) : [{ kind: "nothing_goes_back" }];
}
