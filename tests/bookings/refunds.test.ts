import { eq } from "drizzle-orm";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { users } from "@/lib/auth/tables";
import { ownerContact } from "@/lib/auth/users";
import { cancelBooking, cancelWithFullRefund } from "@/lib/bookings/changes/cancel-booking";
import { extendBooking } from "@/lib/bookings/changes/extend-booking";
import { getBooking } from "@/lib/bookings/get-booking";
import { isShareFrozen } from "@/lib/bookings/is-share-frozen";
import { reconcile } from "@/lib/bookings/money/reconcile";
import { refundBooking } from "@/lib/bookings/money/refund-booking";
import { retryRefund, sweepRefunds } from "@/lib/bookings/money/send-refund";
import { syncDispute } from "@/lib/bookings/money/sync-dispute";
import { getReceipt } from "@/lib/bookings/pass/get-receipt";
import { viewPass } from "@/lib/bookings/pass/view-pass";
import { toDecimal } from "@/lib/core/money";
import { viewOwnerBooking } from "@/lib/owners/calendar/owner-bookings";
import { splitRefund } from "@/lib/payments/refund-split";
import { refundBearers } from "@/lib/payments/tables";
import { listProblems } from "@/lib/staff/finance/list-problems";
import { cancelForDriver } from "@/lib/staff/support/refund-driver";
import { suspendListing } from "@/lib/staff/support/suspend-listing";
import { viewBooking } from "@/lib/staff/support/view-booking";
import { act, amountsOf, prepare } from "../staff/support";
import { deliverWebhooks, holdBooking, paidBooking, payAndSettle, reload } from "../support/bookings";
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
  subjectsTo,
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

const refundSubjects = async ({ email }) =>
  (await subjectsTo(context, email)).filter((subject) => /refund/.test(subject));

/** Two payments of €12. */
async function extended() {
  const booking = await paidBooking(context);
  const order = { pass: booking.pass, to: "2027-04-23", expected_total: "12.00" };
  await payAndSettle(context, (await extendBooking(context, order)).checkoutUrl);
  return booking;
}

/** The latest mail with such a subject, on one line. */
const textOf = async (address, subject) =>
  (await mailsTo(context, address)).findLast((mail) => subject.test(mail.subject)).text.replace(/\s+/g, " ");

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

  test("that Stripe keeps pending for want of balance is told to the operator at once, and is not called sent", async () => {
    const held = await holdBooking(context);
    context.sandbox.pay(held.checkout.checkout_url, "card");
    await deliverWebhooks(context);
    const booking = { ...held, ...(await reload(context, held)) };
    context.sandbox.setConditions({ emptyBalance: true });
    await cancelBooking(context, booking);
    expect(await staffMails(booking)).toMatchObject([
      { subject: `A refund waits for our balance at Stripe · ${booking.reference}` },
    ]);
    expect((await listProblems(context, { actor: finance })).alerts).toContainEqual(
      expect.objectContaining({ kind: "refund_stalled", reference: booking.reference }),
    );
    expect(await refundStatus(booking)).toBe("delayed");
    expect((await viewPass(context, booking)).money).toMatchObject([{ title: "We still owe you €12.00" }]);
    await sweepLater();
    expect(await staffMails(booking)).toHaveLength(1);
    expect(await refundSubjects(booking)).toEqual([expect.stringMatching(/^Your refund is delayed/)]);

    context.sandbox.recover();
    context.sandbox.settleRefund(stripeRefundsOf(context, booking)[0].id, "succeeded");
    await sweepLater();
    expect((await refundSubjects(booking)).slice(1)).toEqual(["We have refunded €12.00"]);
    expect(await alertsOf(context, booking)).toMatchObject([{ resolvedAt: expect.any(Date) }]);
  });

  test("that fails hour after hour is mailed as delayed once", async () => {
    const booking = await cancelled({ emptyBalance: true });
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
      expect(await textOf(booking.email, /refunded/)).toContain(notice.text);
      expect(await textOf(booking.email, /cancelled/)).toContain(`You get €24.00 back. ${notice.text}`);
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

  test("in any number of shared parts gives back the commission exactly", () => {
    const parts = fc.array(fc.integer({ min: 1, max: 5000 }), { minLength: 1, maxLength: 8 });
    const property = fc.property(parts, fc.nat(100), (amounts, percent) => {
      const amount = amounts.reduce((sum, part) => sum + part);
      const payment = { amount, commission: Math.round((amount * percent) / 100) };
      let [available, returned] = [amount, 0];
      for (const part of amounts) {
        const commission = payment.commission - returned;
        const held = { commission, owed_to_owners: available - commission };
        const debits = splitRefund("shared", payment, { amount: part, available, held });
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

  test.each([
    [
      "won",
      /does not reverse the payment\. (You get €12\.00 back|€12\.00 refunded)/,
      "does not reverse the payment",
    ],
    ["lost", /Your bank has given you €12\.00 back/, "has given the driver €12.00 back"],
  ])(
    "makes a cancellation's money wait, and all are told so, and that it is %s",
    async (outcome, toDriver, toOwner) => {
      const booking = await paidBooking(context);
      const { email: owner } = await ownerContact(context.db, booking);
      await context.db.update(users).set({ language: "en" }).where(eq(users.id, booking.ownerId));
      const dispute = context.sandbox.openDispute(booking.checkout.checkout_url);
      await deliverWebhooks(context);
      const order = { actor: support, reference: booking.reference, reason: "Flooded" };
      expect(await viewBooking(context, order)).toMatchObject({ refundable: 0, heldByDispute: 1200 });
      expect((await cancelForDriver.preview(context, order)).amount).toBe(1200);
      const effects = await act(context, cancelForDriver, order);
      expect(amountsOf(effects)).toEqual({
        refund_waits_for_dispute: 1200,
        owner_bears: 1020,
        platform_bears: 180,
      });
      expect(await textOf(booking.email, /cancelled/)).toContain("Your €12.00 waits for the dispute");
      expect(await textOf(owner, /cancelled/)).toMatch(
        /You keep nothing.*€12\.00 waits for a dispute.*share: €0\.00/,
      );
      expect((await viewPass(context, booking)).money).toMatchObject([{ kind: "afterDispute" }]);

      await close(dispute, outcome);
      expect(await textOf(booking.email, /dispute/)).toMatch(toDriver);
      expect(await textOf(owner, /dispute/)).toContain(`${toOwner}. You keep nothing of this booking.`);
      expect(await booksOf(context, booking)).toEqual({});
    },
  );

  test("that is partly won costs only what the bank kept", async () => {
    const booking = await paidBooking(context);
    context.sandbox.refundFromDashboard(booking.checkout.checkout_url, 500);
    const dispute = context.sandbox.openDispute(booking.checkout.checkout_url, 1200);
    await deliverWebhooks(context);
    expect(await booksOf(context, booking)).toMatchObject({ stripe: -500, disputed: 1200 });
    await close(dispute, "lost");
    expect(await booksOf(context, booking)).toEqual({});
    expect(await textOf(booking.email, /dispute/)).toContain("Your bank has given you €7.00 back");
    expect(await getReceipt(context, booking)).toMatchObject({
      refunds: [{ amount: 500 }, { amount: 700, state: "returnedByBank" }],
      net: 0,
    });
  });

  async function lostAndAppealed(booking, dispute) {
    await close(dispute, "lost");
    context.sandbox.appealDispute(dispute.id);
    await deliverWebhooks(context);
    expect(await isShareFrozen(context.db, booking.id)).toBe(true);
  }

  test.each([
    ["won", untouched],
    ["lost", {}],
  ])("that is lost, appealed and then %s follows the last verdict", async (outcome, books) => {
    const booking = await paidBooking(context);
    const dispute = context.sandbox.openDispute(booking.checkout.checkout_url);
    await lostAndAppealed(booking, dispute);
    await close(dispute, outcome);
    expect(await booksOf(context, booking)).toEqual(books);
    expect(await isShareFrozen(context.db, booking.id)).toBe(false);
    expect(
      (await subjectsTo(context, booking.email)).filter((subject) => /dispute/.test(subject)),
    ).toHaveLength(2);
  });

  test("that is won on appeal sends the refund that its loss had settled", async () => {
    const booking = await paidBooking(context);
    const dispute = context.sandbox.openDispute(booking.checkout.checkout_url);
    await cancelBooking(context, booking);
    await runJobs(context);
    await lostAndAppealed(booking, dispute);
    await close(dispute, "won");
    expect(stripeRefundsOf(context, booking)).toMatchObject([{ amount: 1200, status: "succeeded" }]);
    expect(await booksOf(context, booking)).toEqual({});
  });

  test("whose appeal is decided unheard, months later, is found by reconciliation", async () => {
    const booking = await paidBooking(context);
    const dispute = context.sandbox.openDispute(booking.checkout.checkout_url);
    await lostAndAppealed(booking, dispute);
    context.clock.advance({ days: 150 });
    context.sandbox.closeDispute(dispute.id, "won");
    await reconcile(context);
    expect(await booksOf(context, booking)).toEqual(untouched);
  });

  test("is not opened again by an older answer from Stripe that arrives last", async () => {
    const booking = await paidBooking(context);
    const { id } = context.sandbox.openDispute(booking.checkout.checkout_url);
    const readDispute = vi.fn(context.payments.readDispute).mockImplementationOnce(async () => {
      const stale = await context.payments.readDispute(id);
      await close({ id }, "won");
      return stale;
    });
    await syncDispute({ ...context, payments: { ...context.payments, readDispute } }, id);
    expect(await booksOf(context, booking)).toEqual(untouched);
    expect(await isShareFrozen(context.db, booking.id)).toBe(false);
  });

  test("that is won releases the refund of a cancellation made meanwhile", async () => {
    const booking = await paidBooking(context);
    const dispute = context.sandbox.openDispute(booking.checkout.checkout_url);
    await deliverWebhooks(context);
    const waiting = { refund: 0, afterDispute: 1200 };
    expect((await viewPass(context, booking)).cancellation).toEqual({ free: true, ...waiting });
    expect(
      await viewOwnerBooking(context, { actor: ownerOf(booking), booking_id: booking.id }),
    ).toMatchObject(waiting);
    const suspension = { spot_id: booking.spotId, reason: "Unsafe", future_bookings: "cancel" };
    expect(amountsOf((await prepare(context, suspendListing, suspension)).effects)).toEqual({
      cancelled_and_refunded: 1200,
      refund_waits_for_dispute: 1200,
    });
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
