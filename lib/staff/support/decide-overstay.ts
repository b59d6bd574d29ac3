import { and, eq, isNull } from "drizzle-orm";
import { z } from "zod";
import { supportCases } from "@/lib/bookings/cases/tables";
import { lowered, nothing, priceExtraTime } from "@/lib/bookings/overstay/price-extra-time";
import { isDisputed, isVoid, ownersTime } from "@/lib/bookings/overstay/rules";
import { applyNews, closing, listOverstays, readPaid } from "@/lib/bookings/overstay/settle-overstay";
import type { OverstayRow } from "@/lib/bookings/overstay/tables";
import { verdicts } from "@/lib/bookings/overstay/verdicts";
import { readOverstay } from "@/lib/bookings/overstay/view-overstay";
import { recordEvent } from "@/lib/bookings/record-event";
import type { BookingRow } from "@/lib/bookings/tables";
import { AppError } from "@/lib/core/app-error";
import { optional, text } from "@/lib/core/input";
import { toDecimal } from "@/lib/core/money";
import { amountInput } from "@/lib/core/public-price";
import { billFor } from "@/lib/payments/orders";
import { resolveAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import { defineAction } from "../define-action";
import { findByReference, lockByReference, referenceInput } from "./booking-by-reference";

export const decideOverstay = defineAction({
  name: "decide_overstay",
  role: "support",
  input: referenceInput.extend({
    overstay_id: z.uuid(),
    verdict: z.enum(verdicts),
    lowered_to: optional(amountInput),
    reason: text(500).min(1),
  }),
  lock: lockByReference,
  async plan(context, input) {
    const { db, clock } = context;
    const { verdict, lowered_to, reason } = input;
    const booking = await findByReference(context, input);
    const { reference } = booking;
    const known = await listOverstays(db, booking.id);
    const overstay = known.find(({ id }) => id === input.overstay_id);
    if (!overstay || !awaitsDecision(overstay)) throw new AppError("invalid_input", "overstay_settled");
    if (!overstay.closedAt && verdict !== "waive") throw new AppError("invalid_input", "overstay_open");

    const claim = await priceClaim(db, booking, overstay);
    if (verdict === "lower" ? !lowered_to || lowered_to >= claim.total : lowered_to !== undefined)
      throw new AppError("invalid_input", "lowered_to", {
        field: "lowered_to",
        params: { max: toDecimal(claim.total) },
      });
    const price = verdict === "waive" ? nothing : lowered(claim, lowered_to ?? claim.total);
    const paid = await readPaid(db, overstay);
    const due = billFor(price, paid).total;
    const endsCase = isDisputed(overstay) && known.filter(isDisputed).length === 1;
    return {
      subjects: [reference],
      details: { amount: price.total, verdict },
      effects: [
        { kind: `overstay_${verdict}`, amount: price.total, values: { reference } },
        due > 0 && { kind: "overstay_asked", amount: due },
        paid > price.total && { kind: "guest_refunded", amount: paid - price.total, values: { reference } },
        { kind: "overstay_told", values: { endsCase: String(endsCase) } },
      ],
      basis: overstay.step,
      async apply() {
        await recordEvent(context, booking.id, "overstay_decided", { verdict, amount: price.total, reason });
        await applyNews(
          context,
          booking,
          overstay,
          { verdict, ...closing(overstay, "gone", clock.now()) },
          price,
        );
        if (endsCase) await closeItsCase(context, booking, reason);
      },
    };
  },
});

/** What is unpaid can still be lowered or waived after a verdict. */
const awaitsDecision = (overstay: OverstayRow) =>
  isDisputed(overstay) || overstay.orderId !== null || (!overstay.verdict && !isVoid(overstay));

/** The price by the owner's time. */
const priceClaim = async (db: Database, booking: BookingRow, overstay: OverstayRow) =>
  isVoid(overstay) ? nothing : priceExtraTime(db, booking, overstay, ownersTime(overstay));

async function closeItsCase(store: Store, { id }: BookingRow, resolution: string): Promise<void> {
  const { bookingId, problem, closedAt } = supportCases;
  const [closed] = await store.db
    .update(supportCases)
    .set({ closedAt: store.clock.now(), resolution })
    .where(and(eq(bookingId, id), eq(problem, "overstay"), isNull(closedAt)))
    .returning({ id: supportCases.id });
  if (!closed) return;
  await resolveAlert(store, "overstay", closed.id);
  await recordEvent(store, id, "case_closed");
}

/** For the booking's file. */
export async function readOverstayFiles(store: Store, booking: BookingRow) {
  const files = [];
  for (const row of await listOverstays(store.db, booking.id)) {
    const claim = (await priceClaim(store.db, booking, row)).total;
    files.push({ ...(await readOverstay(store, row)), claim, canDecide: awaitsDecision(row) });
  }
  return files;
}
