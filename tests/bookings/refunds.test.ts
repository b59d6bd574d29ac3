import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cancelBooking } from "@/lib/bookings/changes/cancel-booking";
import { getBooking } from "@/lib/bookings/get-booking";
import { isShareFrozen } from "@/lib/bookings/is-share-frozen";
import { debitsFor } from "@/lib/bookings/refunds/owe-refund";
import { refundBooking } from "@/lib/bookings/refunds/refund-booking";
import { retryRefund } from "@/lib/bookings/refunds/retry-refund";
import { sweepRefunds } from "@/lib/bookings/refunds/sweep-refunds";
import { deliverWebhooks, paidBooking } from "../support/bookings";
import { runJobs } from "../support/jobs";
import { sandboxContext } from "../support/sandbox";
import {
  alertsOf,
  booksOf,
  finance,
  mailsTo,
  ownerOf,
  refundsOf,
  statusOf,
  stripeRefundsOf,
  support,
} from "./support";

const context = sandboxContext({ skipSmtp: true, settings: { OPERATOR_EMAIL: "staff@example.com" } });
const stillOwed = { stripe: 1200, owed_to_guests: 1200 };
const untouched = { stripe: 1200, owed_to_owners: 1020, commission: 180 };

const refundStatus = async ({ token }) => (await getBooking(context, { key: token })).refund_status;
const staffMails = async ({ reference }) =>
  (await mailsTo(context, "staff@example.com")).filter(({ subject }) => subject.includes(reference));

async function cancelled(conditions = {}) {
  const booking = await paidBooking(context);
  context.sandbox.setConditions(conditions);
  await cancelBooking(context, booking);
  await runJobs(context);
  return booking;
}

async function sweepLater() {
  context.clock.advance({ hours: 1 });
  await sweepRefunds(context);
  await runJobs(context);
}

describe("a refund", () => {
  test("that succeeds with no later event is shown as refunded", async () => {
    const booking = await cancelled();
    expect(await refundStatus(booking)).toBe("refunded");
    expect(await booksOf(context, booking)).toEqual({});
  });

  test("that is pending is followed up when its event is lost", async () => {
    const booking = await cancelled({ newRefunds: "pending" });
    expect(await refundStatus(booking)).toBe("pending");
    context.sandbox.settleRefund(stripeRefundsOf(context, booking)[0].id, "succeeded");
    await sweepLater();
    expect(await refundStatus(booking)).toBe("refunded");
  });

  test("is made once when Stripe's reply is lost and the retry comes after its key is forgotten", async () => {
    const booking = await paidBooking(context);
    await refundBooking(context, {
      actor: support,
      booking_id: booking.id,
      amount: "3.00",
      reason: "Late gate",
      borne_by: "shared",
    });
    context.sandbox.dropReply("POST /v1/refunds");
    expect(await runJobs(context, { mayFail: true })).toHaveLength(1);
    context.clock.advance({ days: 2 });
    await runJobs(context, { retries: true });
    expect(stripeRefundsOf(context, booking)).toMatchObject([{ amount: 300 }]);
    expect(await refundStatus(booking)).toBe("refunded");
  });

  test("that fails at once is still owed, staff are told, and their retry pays it once", async () => {
    const booking = await cancelled({ newRefunds: "failed" });
    await deliverWebhooks(context);
    expect(await refundStatus(booking)).toBe("delayed");
    expect(await booksOf(context, booking)).toEqual(stillOwed);
    expect(await staffMails(booking)).toMatchObject([
      {
        subject: `A refund has failed · ${booking.reference}`,
        text: expect.stringContaining("Declined by Stripe or the bank"),
      },
    ]);

    context.sandbox.recover();
    const [{ id: refund_id }] = await refundsOf(context, booking);
    await expect(retryRefund(context, { actor: support, refund_id })).rejects.toThrow("forbidden");
    await Promise.all([1, 2].map(() => retryRefund(context, { actor: finance, refund_id })));
    await runJobs(context);
    await deliverWebhooks(context);
    expect(stripeRefundsOf(context, booking).map(({ status }) => status)).toEqual(["failed", "succeeded"]);
    expect(await booksOf(context, booking)).toEqual({});
    expect(await alertsOf(context, booking)).toMatchObject([{ resolvedAt: expect.any(Date) }]);
  });

  test("that fails days after succeeding is owed again, in whatever order its events come", async () => {
    const booking = await cancelled();
    context.clock.advance({ days: 5 });
    context.sandbox.settleRefund(stripeRefundsOf(context, booking)[0].id, "failed");
    await deliverWebhooks(context, context.sandbox.waitingEvents().reverse());
    expect(await refundStatus(booking)).toBe("delayed");
    expect(await booksOf(context, booking)).toEqual(stillOwed);
    expect(await staffMails(booking)).toHaveLength(1);
  });

  test("that fails on an empty balance is tried again without staff", async () => {
    const booking = await cancelled({ emptyBalance: true });
    expect(await refundStatus(booking)).toBe("delayed");
    context.sandbox.recover();
    await sweepLater();
    expect(await refundStatus(booking)).toBe("refunded");
  });
});

describe("a refund by staff", () => {
  const refund = (booking, more) =>
    refundBooking(context, {
      actor: support,
      booking_id: booking.id,
      amount: "4.00",
      reason: "Gate stuck",
      borne_by: "shared",
      ...more,
    });

  test.each([
    ["shared", { stripe: 800, owed_to_owners: 680, commission: 120 }],
    ["owner", { stripe: 800, owed_to_owners: 620, commission: 180 }],
    ["platform", { ...untouched, stripe: 800, goodwill: 400 }],
  ])("is borne as they say: %s", async (borne_by, books) => {
    const booking = await paidBooking(context);
    await refund(booking, { borne_by });
    await runJobs(context);
    expect(await booksOf(context, booking)).toEqual(books);
    expect(await statusOf(context, booking)).toBe("confirmed");
  });

  test("never exceeds what was paid, and is not open to an owner", async () => {
    const booking = await paidBooking(context);
    await expect(refund(booking, { actor: ownerOf(booking) })).rejects.toThrow("forbidden");
    const results = await Promise.allSettled([1, 2].map(() => refund(booking, { amount: "7.00" })));
    expect(results.map(({ reason }) => reason?.reason).sort()).toEqual(["refund_amount", undefined]);
    expect(await cancelBooking(context, booking)).toMatchObject({ refund: "12.00" });
    await runJobs(context);
    expect(await booksOf(context, booking)).toEqual({});
  });

  test("in any number of shared parts gives back the commission exactly", () => {
    const parts = fc.array(fc.integer({ min: 1, max: 5000 }), { minLength: 1, maxLength: 8 });
    const property = fc.property(parts, fc.nat(100), (amounts, percent) => {
      const amount = amounts.reduce((sum, part) => sum + part);
      const payment = { amount, commission: Math.round((amount * percent) / 100) };
      let [available, returned] = [amount, 0];
      for (const part of amounts) {
        const debits = debitsFor("shared", payment, { amount: part, available });
        expect(Math.min(debits.commission, debits.owed_to_owners)).toBeGreaterThanOrEqual(0);
        available -= part;
        returned += debits.commission;
      }
      expect(returned).toBe(payment.commission);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("a refund from Stripe's dashboard", () => {
  test("is taken in once, and staff are told that the booking stands", async () => {
    const booking = await paidBooking(context);
    context.sandbox.refundFromDashboard(booking.checkout.checkout_url, 400);
    const events = context.sandbox.waitingEvents();
    await Promise.all([1, 2].map(() => deliverWebhooks(context, events)));
    expect(await booksOf(context, booking)).toEqual({ stripe: 800, owed_to_owners: 680, commission: 120 });
    expect(await alertsOf(context, booking)).toMatchObject([{ kind: "dashboard_refund" }]);
  });

  test("pays off a refund that had failed", async () => {
    const booking = await cancelled({ newRefunds: "failed" });
    context.sandbox.recover();
    context.sandbox.refundFromDashboard(booking.checkout.checkout_url);
    await deliverWebhooks(context);
    expect(await getBooking(context, { key: booking.token })).toMatchObject({
      refund: "12.00",
      refund_status: "refunded",
    });
    expect(await booksOf(context, booking)).toEqual({});
  });

  test("that we had not heard of shrinks the refund of a cancellation", async () => {
    const booking = await paidBooking(context);
    context.sandbox.refundFromDashboard(booking.checkout.checkout_url, 500);
    await cancelBooking(context, booking);
    await runJobs(context);
    expect(stripeRefundsOf(context, booking).map(({ amount }) => amount)).toEqual([500, 700]);
    expect(await booksOf(context, booking)).toEqual({});
  });
});

describe("a dispute", () => {
  async function close(dispute, outcome) {
    context.sandbox.closeDispute(dispute.id, outcome);
    await deliverWebhooks(context);
    await runJobs(context);
  }

  test.each([
    ["won", untouched],
    ["lost", {}],
  ])("freezes the owner's share until it is %s", async (outcome, books) => {
    const booking = await paidBooking(context);
    expect(await isShareFrozen(context.db, booking.id)).toBe(false);
    const dispute = context.sandbox.openDispute(booking.checkout.checkout_url);
    await deliverWebhooks(context);
    expect(await isShareFrozen(context.db, booking.id)).toBe(true);
    expect(await booksOf(context, booking)).toEqual({
      owed_to_owners: 1020,
      commission: 180,
      disputed: 1200,
    });
    expect(await staffMails(booking)).toHaveLength(1);
    await close(dispute, outcome);
    expect(await isShareFrozen(context.db, booking.id)).toBe(false);
    expect(await booksOf(context, booking)).toEqual(books);
  });

  test("that is won releases the refund of a cancellation made meanwhile", async () => {
    const booking = await paidBooking(context);
    const dispute = context.sandbox.openDispute(booking.checkout.checkout_url);
    await deliverWebhooks(context);
    expect(await cancelBooking(context, booking)).toMatchObject({ refund: "0.00" });
    await close(dispute, "won");
    expect(await refundStatus(booking)).toBe("refunded");
    expect(await booksOf(context, booking)).toEqual({});
  });

  test("that is won sends the refund that it blocked, without staff", async () => {
    const booking = await paidBooking(context);
    const dispute = context.sandbox.openDispute(booking.checkout.checkout_url);
    await cancelBooking(context, booking);
    await runJobs(context);
    await close(dispute, "won");
    expect(await refundStatus(booking)).toBe("refunded");
  });

  test("that is lost counts against a refund whose failure we had not heard of", async () => {
    const booking = await cancelled();
    context.sandbox.settleRefund(stripeRefundsOf(context, booking)[0].id, "failed");
    context.sandbox.loseEvents();
    await close(context.sandbox.openDispute(booking.checkout.checkout_url), "lost");
    expect(await booksOf(context, booking)).toEqual({});
  });

  test("that is lost in part leaves the rest of a cancelled booking owed to the guest", async () => {
    const booking = await paidBooking(context);
    const refund = context.sandbox.refundFromDashboard(booking.checkout.checkout_url, 403);
    const dispute = context.sandbox.openDispute(booking.checkout.checkout_url);
    await deliverWebhooks(context);
    await cancelBooking(context, booking);
    context.sandbox.settleRefund(refund.id, "failed");
    await close(dispute, "lost");
    expect(await booksOf(context, booking)).toEqual({ stripe: 403, owed_to_guests: 403 });
  });

  test("whose win we had not heard of does not shrink a refund after one from the dashboard", async () => {
    const booking = await paidBooking(context);
    await refundBooking(context, {
      actor: support,
      booking_id: booking.id,
      amount: "3.00",
      reason: "Late gate",
      borne_by: "shared",
    });
    const dispute = context.sandbox.openDispute(booking.checkout.checkout_url);
    await deliverWebhooks(context);
    context.sandbox.closeDispute(dispute.id, "won");
    context.sandbox.loseEvents();
    context.sandbox.refundFromDashboard(booking.checkout.checkout_url, 200);
    await runJobs(context);
    expect(stripeRefundsOf(context, booking).map(({ amount }) => amount)).toEqual([200, 300]);
  });

  test("that is lost settles the refund that it blocked, so the guest is not paid twice", async () => {
    const booking = await paidBooking(context);
    const dispute = context.sandbox.openDispute(booking.checkout.checkout_url);
    await cancelBooking(context, booking);
    await runJobs(context);
    expect(await refundsOf(context, booking)).toMatchObject([
      { status: "failed", failure: "charge_disputed" },
    ]);
    await close(dispute, "lost");
    expect(await booksOf(context, booking)).toEqual({});
  });
});
