import { randomUUID } from "node:crypto";
import { postEntry, readBalances } from "@/lib/payments/ledger";
import type { Store } from "@/lib/platform/context";
import type { BookingRow } from "../tables";
import { oweRefund } from "./owe-refund";
import { readHeldBack, readRefundable } from "./refundable";

/**
 * Gives back all that is left of a cancelled booking, and leaves no share and no commission on it. What a
 * dispute holds back waits, so call it again after the verdict. Call it under the booking's lock.
 */
export async function refundInFull(store: Store, booking: BookingRow, note?: string): Promise<void> {
  const { db } = store;
  const { id: bookingId, ownerId } = booking;
  const amount = await readRefundable(db, bookingId);
  await oweRefund(store, booking, { amount, reason: "cancelled", note, borneBy: "shared" });
  if ((await readHeldBack(db, bookingId)) > 0) return;

  // Whatever they still have is there because the platform bore an earlier refund for a stay that stood.
  const { owed_to_owners, commission } = await readBalances(db, { bookingId, beforeTransfers: true });
  await postEntry(store, {
    kind: "goodwill_recovered",
    subject: randomUUID(),
    bookingId,
    ownerId,
    amounts: { owed_to_owners, commission, goodwill: -owed_to_owners - commission },
  });
}
