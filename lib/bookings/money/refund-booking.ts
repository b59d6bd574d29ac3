import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { Actor } from "@/lib/core/actor";
import { requireStaff } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import type { Day } from "@/lib/core/brussels-time";
import { optional, parseInput, type RawInput, text } from "@/lib/core/input";
import { monthAround } from "@/lib/core/months";
import { amountInput } from "@/lib/core/public-price";
import { monthOfSale } from "@/lib/payments/ledger";
import { oweAll, oweRefund } from "@/lib/payments/owe-refund";
import { type FromSale, listRefundable, requireRefundable } from "@/lib/payments/refundable";
import { type RefundRow, refundBearers } from "@/lib/payments/tables";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { withBooking } from "../find-booking";
import { queueMail } from "../mail/queue-mail";
import { recordEvent } from "../record-event";
import type { BookingRow } from "../tables";

export const refundInput = z.object({
  booking_id: z.uuid(),
  amount: amountInput,
  reason: text(500).min(1),
  borne_by: z.enum(refundBearers),
  month: optional(z.iso.date()).describe(
    "For a monthly stay: any day of the month to refund. Without it, the latest months pay.",
  ),
});

/** Staff give money back, in full or in part. The booking itself stands. */
export async function refundBooking(
  context: Store,
  input: { actor: Actor } & RawInput<typeof refundInput>,
): Promise<void> {
  requireStaff(input.actor, "support", "finance");
  const { booking_id, amount, reason: note, borne_by: borneBy, month } = parseInput(refundInput, input);
  await withBooking(context, booking_id, async (store, booking) => {
    const from = await findMonthSale(store.db, booking, month);
    await requireRefundable(store.db, booking.id, amount, from);
    const { owed, fromOwner } = await oweRefund(
      store,
      booking,
      { amount, reason: "staff", note, borneBy },
      { from },
    );
    await recordRefundsOwed(store, owed);
    if (fromOwner > 0)
      await queueMail(store, { bookingId: booking.id, kind: "owner_refund", about: randomUUID() });
  });
}

/** The paid sale of the month in which a day lies. No day aims at no sale. */
export async function findMonthSale(
  db: Database,
  booking: BookingRow,
  day: Day | undefined,
): Promise<FromSale> {
  if (!day) return undefined;
  const { to } = monthAround(booking.stay.from, day);
  const paid = (await listRefundable(db, booking.id)).find(
    ({ payment }) => !payment.overstayId && monthOfSale(payment.order) === to,
  );
  if (!paid) throw new AppError("invalid_input", "month_not_paid", { field: "month" });
  return paid.payment.order;
}

/** Gives back all that is left of a cancelled booking. Call it under the booking's lock. */
export async function refundInFull(store: Store, booking: BookingRow, note?: string): Promise<void> {
  await recordRefundsOwed(store, await oweAll(store, booking, note));
}

export async function recordRefundsOwed(store: Store, owed: RefundRow[]): Promise<void> {
  for (const { bookingId, amount, reason, borneBy } of owed)
    await recordEvent(store, bookingId, "refund_owed", { amount, reason, borne_by: borneBy });
}
