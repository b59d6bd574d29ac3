import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { Actor } from "@/lib/core/actor";
import { requireStaff } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import type { RawInput } from "@/lib/core/input";
import { parseInput, text } from "@/lib/core/input";
import type { Cents } from "@/lib/core/money";
import { toDecimal } from "@/lib/core/money";
import { refundBearers } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { amountInput } from "../checkout/checkout-input";
import { withBooking } from "../find-booking";
import { queueMail } from "../mail/queue-mail";
import { oweRefund } from "./owe-refund";
import { readRefundable } from "./refundable";

export const refundInput = z.object({
  booking_id: z.uuid(),
  amount: amountInput,
  reason: text(500).min(1),
  borne_by: z.enum(refundBearers),
});

/** Staff give money back, in full or in part. The booking itself stands. */
export async function refundBooking(
  store: Store,
  input: { actor: Actor } & RawInput<typeof refundInput>,
): Promise<void> {
  requireStaff(input.actor, "support", "finance");
  const { booking_id, amount, reason, borne_by } = parseInput(refundInput, input);
  await withBooking(store, booking_id, async (locked, booking) => {
    await requireRefundable(locked.db, booking.id, amount);
    const fromOwner = await oweRefund(locked, booking, {
      amount,
      reason: "staff",
      note: reason,
      borneBy: borne_by,
    });
    if (fromOwner > 0)
      await queueMail(locked, { bookingId: booking.id, kind: "owner_refund", about: randomUUID() });
  });
}

/** Gives all that could go back. */
export async function requireRefundable(db: Database, bookingId: string, amount: Cents): Promise<Cents> {
  const refundable = await readRefundable(db, bookingId);
  if (amount > 0 && amount <= refundable) return refundable;
  throw new AppError("invalid_input", "refund_amount", {
    field: "amount",
    params: { max: toDecimal(refundable) },
  });
}
