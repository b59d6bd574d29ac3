import { and, eq, isNull } from "drizzle-orm";
import { resolveAlert } from "@/lib/bookings/alerts/raise-alert";
import { queueMail } from "@/lib/bookings/mail/queue-mail";
import { recordEvent } from "@/lib/bookings/record-event";
import { readRefundSummary } from "@/lib/bookings/refunds/refund-summary";
import { disputes, supportCases } from "@/lib/bookings/tables";
import { text } from "@/lib/core/input";
import { Refusal } from "@/lib/core/refusal";
import { readBalances } from "@/lib/ledger/read-balances";
import { defineAction } from "../define-action";
import { findByReference, lockByReference, referenceInput } from "./booking-by-reference";

export const closeCase = defineAction({
  name: "close_case",
  role: "support",
  input: referenceInput.extend({ resolution: text(1000).min(1).describe("How it ended, for colleagues.") }),
  lock: lockByReference,
  async plan(context, input) {
    const { db, clock } = context;
    const { id: bookingId, reference } = await findByReference(context, input);
    const isOpen = and(eq(supportCases.bookingId, bookingId), isNull(supportCases.closedAt));
    const [open] = await db.select({ id: supportCases.id }).from(supportCases).where(isOpen);
    if (!open) throw new Refusal("invalid_input", "no_open_case");
    const disputed = await db.$count(
      disputes,
      and(eq(disputes.bookingId, bookingId), eq(disputes.status, "open")),
    );
    const { owed_to_owners: amount } = await readBalances(db, { bookingId });
    const refund = await readRefundSummary(db, bookingId);
    return {
      subjects: [reference],
      effects: [
        { kind: "case_closed", values: { reference } },
        refund ? { kind: "refunded_so_far", amount: refund.amount } : { kind: "nothing_refunded" },
        amount > 0 && { kind: disputed ? "share_stays_frozen" : "share_released", amount },
      ],
      basis: open.id,
      async apply() {
        await db
          .update(supportCases)
          .set({ closedAt: clock.now(), resolution: input.resolution })
          .where(isOpen);
        await resolveAlert(context, "cannot_park", open.id);
        await recordEvent(context, bookingId, "case_closed");
        await queueMail(context, { bookingId, kind: "case_closed", about: open.id });
      },
    };
  },
});
