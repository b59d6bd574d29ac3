import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { cancelBooking } from "@/lib/bookings/changes/cancel-booking";
import { reconcile } from "@/lib/bookings/money/reconcile";
import { readBalances } from "@/lib/payments/ledger";
import { payments, reconciliationDifferences } from "@/lib/payments/tables";
import { staffAlerts } from "@/lib/platform/tables";
import { settleDifference } from "@/lib/staff/finance/resolve-problems";
import { alertsOf, sessionAt, statusOf, stripeRefundsOf } from "../bookings/support";
import { act } from "../staff/support";
import { holdBooking, paidBooking, pressPay } from "../support/bookings";
import { runJobs } from "../support/jobs";
import { sandboxContext } from "../support/sandbox";

const context = sandboxContext({ skipSmtp: true });
const recorded = () => context.db.select().from(reconciliationDifferences);

test("whatever lost webhooks left behind is recorded and mended", async () => {
  const [refunded, disputed, cancelled] = await Promise.all([1, 2, 3].map(() => paidBooking(context)));
  await cancelBooking(context, cancelled);
  await runJobs(context);
  expect(await reconcile(context)).toEqual([]);
  expect(await recorded()).toEqual([]);

  const unseen = await holdBooking(context);
  await pressPay(unseen.checkout.checkout_url);
  context.sandbox.refundFromDashboard(refunded.checkout.checkout_url, 500);
  context.sandbox.openDispute(disputed.checkout.checkout_url);
  context.sandbox.settleRefund(stripeRefundsOf(context, cancelled)[0].id, "failed");

  expect(await reconcile(context)).toEqual([]);
  const differences = await recorded();
  expect(differences.map(({ kind, ours, theirs }) => `${kind} ${ours} ${theirs}`).sort()).toEqual([
    "charge 0 1200",
    "dispute 0 1200",
    "refund 0 500",
    "refund 1200 0",
  ]);
  expect(differences.every(({ resolvedAt }) => resolvedAt)).toBe(true);
  expect(await statusOf(context, unseen)).toBe("confirmed");
  expect((await readBalances(context.db)).stripe).toBe(4 * 1200 - 500 - 1200);
});

test("a charge that only one side knows stays open, and staff are told once, also after they settled it", async () => {
  const booking = await paidBooking(context);
  await context.db
    .update(payments)
    .set({ sessionId: "cs_unknown" })
    .where(eq(payments.bookingId, booking.id));
  await reconcile(context);
  expect(await reconcile(context)).toMatchObject([
    { stripeId: sessionAt(context, booking.checkout.checkout_url).id, ours: 0, theirs: 1200 },
    { stripeId: "cs_unknown", bookingId: booking.id, ours: 1200, theirs: 0 },
  ]);
  expect((await recorded()).filter(({ resolvedAt }) => !resolvedAt)).toHaveLength(2);
  expect(await context.db.$count(staffAlerts, eq(staffAlerts.kind, "reconciliation"))).toBe(2);

  await act(context, settleDifference, { stripe_id: "cs_unknown" });
  await reconcile(context);
  expect(await alertsOf(context, booking)).toMatchObject([{ resolvedAt: expect.any(Date) }]);
});
