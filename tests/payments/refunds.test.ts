import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { ownerContact } from "@/lib/auth/users";
import { cancelBooking, cancelWithFullRefund } from "@/lib/bookings/changes/cancel-booking";
import { extendBooking } from "@/lib/bookings/changes/extend-booking";
import { getBooking } from "@/lib/bookings/get-booking";
import { refundBooking } from "@/lib/bookings/money/refund-booking";
import { retryRefund, sweepRefunds } from "@/lib/bookings/money/send-refund";
import { syncRefunds } from "@/lib/bookings/money/sync-refunds";
import { viewPass } from "@/lib/bookings/pass/view-pass";
import { toDecimal } from "@/lib/core/money";
import { refundBearers } from "@/lib/payments/tables";
import { listProblems } from "@/lib/staff/finance/list-problems";
import { markRefundPaid } from "@/lib/staff/finance/resolve-problems";
import {
  alertsOf,
  booksOf,
  finance,
  mailsTo,
  ownerOf,
  refundsOf,
  statusOf,
  stripeRefundsOf,
  subjectsTo,
  support,
} from "../bookings/support";
import { act } from "../staff/support";
import { deliverWebhooks, holdBooking, paidBooking, payAndSettle, reload } from "../support/bookings";
import { runJobs } from "../support/jobs";
import { sandboxContext } from "../support/sandbox";
import { cancelled, moneyEvents, refundStatus, staffAddress, staffMails, textOf, untouched } from "./support";

const context = sandboxContext({ skipSmtp: true, settings: { OPERATOR_EMAIL: staffAddress } });
const stillOwed = { stripe: 1200, owed_to_guests: 1200 };

const refundSubjects = async ({ email }) =>
  (await subjectsTo(context, email)).filter((subject) => /refund/.test(subject));

/** Two payments of €12. */
async function extended() {
  const booking = await paidBooking(context);
  context.clock.advance({ minutes: 1 });
  const order = { pass: booking.pass, to: "2027-04-23", expected_total: "12.00" };
  await payAndSettle(context, (await extendBooking(context, order)).checkoutUrl);
  return booking;
}

async function sweepLater() {
  context.clock.advance({ hours: 1 });
  await sweepRefunds(context);
  await runJobs(context);
}

describe("a refund", () => {
  test("that succeeds with no later event is shown as refunded", async () => {
    const booking = await cancelled(context);
    expect(await refundStatus(context, booking)).toBe("refunded");
    expect(await booksOf(context, booking)).toEqual({});
  });

  test("that is pending is followed up when its event is lost", async () => {
    const booking = await cancelled(context, { newRefunds: "pending" });
    expect(await refundStatus(context, booking)).toBe("pending");
    context.sandbox.settleRefund(stripeRefundsOf(context, booking)[0].id, "succeeded");
    await sweepLater();
    expect(await refundStatus(context, booking)).toBe("refunded");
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
    expect(await refundStatus(context, booking)).toBe("refunded");
  });

  test("that fails at once is still owed, staff are told, and their retry pays it once", async () => {
    const booking = await cancelled(context, { newRefunds: "failed" });
    await deliverWebhooks(context);
    expect(await refundStatus(context, booking)).toBe("delayed");
    expect(await booksOf(context, booking)).toEqual(stillOwed);
    expect(await staffMails(context, booking)).toMatchObject([
      {
        subject: `A refund has failed · ${booking.reference}`,
        text: expect.stringContaining("Declined by Stripe or the bank"),
      },
    ]);

    context.sandbox.recover();
    await sweepLater();
    expect(await refundStatus(context, booking)).toBe("delayed");
    const [{ id: refund_id }] = await refundsOf(context, booking);
    await expect(retryRefund(context, { actor: support, refund_id })).rejects.toThrow("forbidden");
    await Promise.all([1, 2].map(() => retryRefund(context, { actor: finance, refund_id })));
    await runJobs(context);
    await deliverWebhooks(context);
    expect(stripeRefundsOf(context, booking).map(({ status }) => status)).toEqual(["failed", "succeeded"]);
    expect(await moneyEvents(context, booking)).toEqual([
      "refund_owed 1200",
      "refund_failed 1200",
      "refund_retried 1200",
      "refund_succeeded 1200",
    ]);
    expect(await booksOf(context, booking)).toEqual({});
    expect(await alertsOf(context, booking)).toMatchObject([{ resolvedAt: expect.any(Date) }]);
  });

  test("that fails days after succeeding is owed again, in whatever order its events come", async () => {
    const booking = await cancelled(context);
    context.clock.advance({ days: 5 });
    context.sandbox.settleRefund(stripeRefundsOf(context, booking)[0].id, "failed");
    await deliverWebhooks(context, context.sandbox.waitingEvents().reverse());
    expect(await refundStatus(context, booking)).toBe("delayed");
    expect(await booksOf(context, booking)).toEqual(stillOwed);
    expect(await staffMails(context, booking)).toHaveLength(1);
  });

  test("from the dashboard is booked once, although it fails and is retried while Stripe's list is on its way", async () => {
    const booking = await paidBooking(context);
    const { id } = context.sandbox.refundFromDashboard(booking.checkout.checkout_url, 400);
    await deliverWebhooks(context);
    const listRefunds = vi.fn(context.stripe.listRefunds).mockImplementationOnce(async (which) => {
      const stale = await context.stripe.listRefunds(which);
      context.sandbox.settleRefund(id, "failed");
      await deliverWebhooks(context);
      await retryRefund(context, { actor: finance, refund_id: (await refundsOf(context, booking))[0].id });
      return stale;
    });
    const slow = { ...context, stripe: { ...context.stripe, listRefunds } };
    await syncRefunds(slow, booking.payment.paymentIntentId);
    await runJobs(context);
    expect(await refundsOf(context, booking)).toMatchObject([{ amount: 400, status: "succeeded" }]);
    expect(await booksOf(context, booking)).toEqual({ stripe: 800, owed_to_owners: 680, commission: 120 });
  });

  test("that staff paid by transfer stays paid, although Stripe still lists it as failed", async () => {
    const booking = await cancelled(context, { newRefunds: "failed" });
    context.sandbox.recover();
    await act(context, markRefundPaid, { refund_id: (await refundsOf(context, booking))[0].id });
    await syncRefunds(context, booking.payment.paymentIntentId);
    await sweepLater();
    expect(await refundStatus(context, booking)).toBe("refunded");
    expect(await booksOf(context, booking)).toEqual({ stripe: 1200, bank: -1200 });
    expect(await alertsOf(context, booking)).toMatchObject([{ resolvedAt: expect.any(Date) }]);
    expect(await subjectsTo(context, booking.email)).not.toContain("We have refunded €12.00");
  });

  test("that fails on an empty balance is tried again without staff", async () => {
    const booking = await cancelled(context, { emptyBalance: true });
    expect(await refundStatus(context, booking)).toBe("delayed");
    const [{ id: refund_id }] = await refundsOf(context, booking);
    await expect(act(context, markRefundPaid, { refund_id })).rejects.toThrow("refund_retries_itself");
    context.sandbox.recover();
    await sweepLater();
    expect(await refundStatus(context, booking)).toBe("refunded");
  });

  test("that Stripe keeps pending for want of balance is told to the operator at once, and is not called sent", async () => {
    const held = await holdBooking(context);
    context.sandbox.pay(held.checkout.checkout_url, "card");
    await deliverWebhooks(context);
    const booking = { ...held, ...(await reload(context, held)) };
    context.sandbox.setConditions({ emptyBalance: true });
    await cancelBooking(context, booking);
    expect(await staffMails(context, booking)).toMatchObject([
      { subject: `A refund waits for our balance at Stripe · ${booking.reference}` },
    ]);
    expect((await listProblems(context, { actor: finance })).alerts).toContainEqual(
      expect.objectContaining({ kind: "refund_stalled", reference: booking.reference }),
    );
    expect(await refundStatus(context, booking)).toBe("delayed");
    expect((await viewPass(context, booking)).money).toMatchObject([{ title: "We still owe you €12.00" }]);
    await sweepLater();
    expect(await staffMails(context, booking)).toHaveLength(1);
    expect(await refundSubjects(booking)).toEqual([expect.stringMatching(/^Your refund is delayed/)]);

    context.sandbox.recover();
    context.sandbox.settleRefund(stripeRefundsOf(context, booking)[0].id, "succeeded");
    await sweepLater();
    expect((await refundSubjects(booking)).slice(1)).toEqual(["We have refunded €12.00"]);
    expect(await alertsOf(context, booking)).toMatchObject([{ resolvedAt: expect.any(Date) }]);
  });

  test("that fails hour after hour is mailed as delayed once", async () => {
    const booking = await cancelled(context, { emptyBalance: true });
    await sweepLater();
    await sweepLater();
    expect(await refundSubjects(booking)).toEqual([expect.stringMatching(/^Your refund is delayed/)]);
  });

  test.each(["succeeded", "pending"])(
    "of an extended stay is one mail with one promise (%s)",
    async (newRefunds) => {
      const booking = await extended();
      context.sandbox.setConditions({ newRefunds });
      await cancelBooking(context, booking);
      await runJobs(context);
      for (const { id } of context.sandbox.refunds().filter(({ status }) => status === "pending")) {
        context.sandbox.settleRefund(id, "succeeded");
        await deliverWebhooks(context);
      }
      expect(await refundSubjects(booking)).toEqual(["We have refunded €24.00"]);
      const [notice] = (await viewPass(context, booking)).money;
      expect(notice).toMatchObject({
        title: "€24.00 refunded",
        text: expect.stringContaining("ten working days"),
      });
      expect(await textOf(context, booking.email, /refunded/)).toContain(notice.text);
      expect(await textOf(context, booking.email, /cancelled/)).toContain(
        `You get €24.00 back. ${notice.text}`,
      );
    },
  );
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

  test("comes from the latest payment first", async () => {
    const booking = await extended();
    await refund(booking, { amount: "15.00" });
    await runJobs(context);
    expect(stripeRefundsOf(context, booking)).toMatchObject([{ amount: 300 }]);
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

  test.each(["owner", "platform"])(
    "borne by the %s, and then a cancellation, leave nothing",
    async (borne_by) => {
      const booking = await paidBooking(context);
      await refund(booking, { amount: "6.00", borne_by });
      await cancelBooking(context, booking);
      await runJobs(context);
      expect(await booksOf(context, booking)).toEqual({});
    },
  );

  test("in full at the owner's cost takes her share and the commission, and no more", async () => {
    const booking = await paidBooking(context);
    await refund(booking, { amount: "12.00", borne_by: "owner" });
    await runJobs(context);
    expect(await booksOf(context, booking)).toEqual({});
  });

  test("in any parts, at anyone's cost, takes nobody below zero, and a cancellation ends at zero", async () => {
    const part = fc.record({
      percent: fc.integer({ min: 1, max: 100 }),
      borne_by: fc.constantFrom(...refundBearers),
    });
    const parts = fc.array(part, { minLength: 1, maxLength: 3 });
    const property = fc.asyncProperty(parts, fc.boolean(), async (parts, isExtended) => {
      const booking = await (isExtended ? extended() : paidBooking(context));
      let left = isExtended ? 2400 : 1200;
      for (const { percent, borne_by } of parts) {
        const amount = Math.floor((left * percent) / 100);
        if (amount === 0) continue;
        await refund(booking, { amount: toDecimal(amount), borne_by });
        left -= amount;
        const { owed_to_owners = 0, commission = 0, goodwill = 0 } = await booksOf(context, booking);
        expect(Math.min(owed_to_owners, commission)).toBeGreaterThanOrEqual(0);
        expect(owed_to_owners + commission - goodwill).toBe(left);
      }
      await cancelWithFullRefund(context, { actor: support, booking_id: booking.id });
      expect(Object.keys(await booksOf(context, booking)).sort()).toEqual(["owed_to_guests", "stripe"]);
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
    await runJobs(context);
  });
});

describe("a refund from Stripe's dashboard", () => {
  test("is taken in once, staff are told that the booking stands, and the owner what it costs her", async () => {
    const booking = await paidBooking(context);
    context.sandbox.refundFromDashboard(booking.checkout.checkout_url, 400);
    const events = context.sandbox.waitingEvents();
    await Promise.all([1, 2].map(() => deliverWebhooks(context, events)));
    expect(await booksOf(context, booking)).toEqual({ stripe: 800, owed_to_owners: 680, commission: 120 });
    expect(await alertsOf(context, booking)).toMatchObject([{ kind: "dashboard_refund" }]);
    const { email } = await ownerContact(context.db, booking);
    const hers = (await mailsTo(context, email)).filter(({ text }) => text.includes(booking.reference));
    expect(hers.filter(({ text }) => /4,00\s€.*3,40\s€/s.test(text))).toHaveLength(1);
  });

  test("pays off a refund that had failed", async () => {
    const booking = await cancelled(context, { newRefunds: "failed" });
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
