import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { Actor } from "@/lib/core/actor";
import { requireStaff } from "@/lib/core/actor";
import { parseInput, type RawInput, text } from "@/lib/core/input";
import { amountInput } from "@/lib/core/public-price";
import { oweAll, oweRefund } from "@/lib/payments/owe-refund";
import { requireRefundable } from "@/lib/payments/refundable";
import { type RefundRow, refundBearers } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import { withBooking } from "../find-booking";
import { queueMail } from "../mail/queue-mail";
import { recordEvent } from "../record-event";
import type { BookingRow } from "../tables";

export const refundInput = z.object({
  booking_id: z.uuid(),
  amount: amountInput,
  reason: text(500).min(1),
  borne_by: z.enum(refundBearers),
});

/** Staff give money back, in full or in part. The booking itself stands. */
export async function refundBooking(
  context: Store,
  input: { actor: Actor } & RawInput<typeof refundInput>,
): Promise<void> {
  requireStaff(input.actor, "support", "finance");
  const { booking_id, amount, reason: note, borne_by: borneBy } = parseInput(refundInput, input);
  await withBooking(context, booking_id, async (store, booking) => {
    await requireRefundable(store.db, booking.id, amount);
    const { owed, fromOwner } = await oweRefund(store, booking, { amount, reason: "staff", note, borneBy });
    await recordRefundsOwed(store, owed);
    if (fromOwner > 0)
      await queueMail(store, { bookingId: booking.id, kind: "owner_refund", about: randomUUID() });
  });
}

/** Gives back all that is left of a cancelled booking. Call it under the booking's lock. */
export async function refundInFull(store: Store, booking: BookingRow, note?: string): Promise<void> {
  await recordRefundsOwed(store, await oweAll(store, booking, note));
}

export async function recordRefundsOwed(store: Store, owed: RefundRow[]): Promise<void> {
  for (const { bookingId, amount, reason, borneBy } of owed)
    await recordEvent(store, bookingId, "refund_owed", { amount, reason, borne_by: borneBy });
}
