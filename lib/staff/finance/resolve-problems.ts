import { and, eq, inArray, isNull } from "drizzle-orm";
import { z } from "zod";
import { findById, withBooking } from "@/lib/bookings/find-booking";
import { recordRefundByHand, requireLeftToStaff } from "@/lib/bookings/money/refund-by-hand";
import { retryRefund } from "@/lib/bookings/money/send-refund";
import { readStanding, updatePlan } from "@/lib/bookings/monthly/standing";
import type { BookingRow } from "@/lib/bookings/tables";
import { AppError } from "@/lib/core/app-error";
import { text } from "@/lib/core/input";
import { findRefund } from "@/lib/payments/refunds";
import { reconciliationDifferences as differences } from "@/lib/payments/tables";
import { withOwner } from "@/lib/payouts/payout-account";
import { retryTransfer } from "@/lib/payouts/retry-transfer";
import { findTransfer } from "@/lib/payouts/send-transfer";
import { resolveAlert } from "@/lib/platform/alerts";
import type { Store } from "@/lib/platform/context";
import { peppolProblems, staffAlerts } from "@/lib/platform/tables";
import { defineAction, type Plan } from "../define-action";

const onFailedRefund = {
  role: "finance",
  input: z.object({ refund_id: z.uuid() }),
  async lock(context: Store, { refund_id }: { refund_id: string }) {
    const refund = await findRefund(context, refund_id);
    if (refund) await withBooking(context, refund.bookingId, async () => {});
  },
} as const;

async function readFailedRefund(context: Store, id: string) {
  const refund = await findRefund(context, id);
  if (refund?.status !== "failed") throw new AppError("not_found", "problem");
  const { reference } = await findById(context.db, refund.bookingId);
  return { refund, reference };
}

export const retryFailedRefund = defineAction({
  name: "retry_refund",
  ...onFailedRefund,
  async plan(context, { refund_id }) {
    const { refund, reference } = await readFailedRefund(context, refund_id);
    const { amount, attempt } = refund;
    return {
      subjects: [reference],
      details: { amount },
      effects: [{ kind: "refund_retried", amount, values: { reference } }],
      basis: attempt,
      apply: (actor) => retryRefund(context, { actor, refund_id }),
    };
  },
});

export const markRefundPaid = defineAction({
  name: "mark_refund_paid",
  ...onFailedRefund,
  async plan(context, { refund_id }) {
    const { refund, reference } = await readFailedRefund(context, refund_id);
    await requireLeftToStaff(context, refund);
    const { amount } = refund;
    return {
      subjects: [reference],
      details: { amount },
      effects: [{ kind: "refund_paid_by_hand", amount, values: { reference } }, { kind: "nothing_sent" }],
      apply: () => recordRefundByHand(context, refund),
    };
  },
});

export const retryFailedTransfer = defineAction({
  name: "retry_transfer",
  role: "finance",
  input: z.object({ payment_id: z.uuid() }),
  async lock(context, { payment_id }) {
    const transfer = await findTransfer(context, payment_id);
    if (transfer) await withOwner(context, transfer.ownerId, async () => {});
  },
  async plan(context, { payment_id }) {
    const transfer = await findTransfer(context, payment_id);
    if (transfer?.status !== "failed") throw new AppError("not_found", "problem");
    const { amount, attempt } = transfer;
    const { reference } = await findById(context.db, transfer.bookingId);
    return {
      subjects: [reference],
      details: { amount },
      effects: [{ kind: "transfer_retried", amount, values: { reference } }],
      basis: attempt,
      apply: (actor) => retryTransfer(context, { actor, payment_id }),
    };
  },
});

const isOpen = (stripeId: string) => and(eq(differences.stripeId, stripeId), isNull(differences.resolvedAt));

/** Marks a difference with Stripe as explained. It comes back only if the amounts change. */
export const settleDifference = defineAction({
  name: "settle_difference",
  role: "finance",
  input: z.object({ stripe_id: text(255).min(1) }),
  lock: ({ db }, { stripe_id }) => db.select().from(differences).where(isOpen(stripe_id)).for("update"),
  async plan(context, { stripe_id: id }) {
    const [difference] = await context.db.select().from(differences).where(isOpen(id));
    if (!difference) throw new AppError("not_found", "problem");
    const amount = difference.theirs - difference.ours;
    return {
      subjects: [id],
      details: { amount },
      effects: [{ kind: "difference_settled", amount, values: { id } }, { kind: "books_unchanged" }],
      async apply() {
        await context.db.update(differences).set({ resolvedAt: context.clock.now() }).where(isOpen(id));
        await resolveAlert(context, "reconciliation", id);
      },
    };
  },
});

/** Every other alert is about a problem with a list of its own, and ends with that problem. */
export const awaitsDismissal = and(
  inArray(staffAlerts.kind, [
    "dashboard_refund",
    "payment_mismatch",
    "refund_stalled",
    ...peppolProblems,
    "month_unpaid",
    "overstay_unpaid",
    "unexplained_money",
    "balance_differs",
  ]),
  isNull(staffAlerts.resolvedAt),
);

const select = ({ db }: Store, id: string) =>
  db
    .select()
    .from(staffAlerts)
    .where(and(eq(staffAlerts.id, id), awaitsDismissal));

export const dismissAlert = defineAction({
  name: "dismiss_alert",
  role: "finance",
  input: z.object({ alert_id: z.uuid() }),
  async lock(context, { alert_id }) {
    const [alert] = await select(context, alert_id);
    if (alert?.bookingId) await withBooking(context, alert.bookingId, async () => {});
    await select(context, alert_id).for("update");
  },
  async plan(context, { alert_id }) {
    const [alert] = await select(context, alert_id);
    if (!alert) throw new AppError("not_found", "problem");
    if (alert.kind === "month_unpaid")
      return planSettlement(context, await findById(context.db, alert.bookingId));
    const id =
      alert.bookingId && ["overstay_unpaid", "unexplained_money"].includes(alert.kind)
        ? (await findById(context.db, alert.bookingId)).reference
        : String(alert.details.stripe_id ?? alert.details.document ?? alert.key);
    return {
      subjects: [id],
      effects: [{ kind: "alert_dismissed", values: { id } }, { kind: "books_unchanged" }],
      apply: () => resolveAlert(context, alert.kind, alert.key),
    };
  },
});

/** The ledger never held this debt, so settling it only takes it off the stay. */
async function planSettlement(store: Store, booking: BookingRow): Promise<Plan> {
  const { id, reference } = booking;
  const amount = (await readStanding(store.db, booking)).plan.owed;
  return {
    subjects: [reference],
    details: { amount },
    effects: [{ kind: "debt_settled", amount, values: { reference } }, { kind: "books_unchanged" }],
    async apply() {
      await updatePlan(store, id, { owed: 0 });
      await resolveAlert(store, "month_unpaid", id);
    },
  };
}
