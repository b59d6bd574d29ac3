import type { Cents } from "@/lib/core/money";
import type { OpenShare } from "./read-position";
import type { TransferRow } from "./tables";

export type Part = Pick<TransferRow, "paymentId" | "bookingId" | "amount" | "netted">;

/** One transfer per charge. The oldest charges make up for the debt, so some may have nothing left to send. */
export function dividePayout(shares: OpenShare[], debt: Cents): Part[] {
  const parts: Part[] = [];
  let toNet = debt;
  for (const { bookingId, amount, charges } of shares) {
    let left = amount;
    for (const { paymentId, share } of charges) {
      const carried = Math.min(left, share);
      const netted = Math.min(toNet, carried);
      if (carried > 0) parts.push({ paymentId, bookingId, amount: carried - netted, netted });
      left -= carried;
      toNet -= netted;
    }
  }
  return parts;
}
