import { eq } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { reportCannotPark } from "@/lib/bookings/cases/report-cannot-park";
import { supportCases } from "@/lib/bookings/cases/tables";
import { cancelBooking, cancelWithFullRefund } from "@/lib/bookings/changes/cancel-booking";
import { extendBooking } from "@/lib/bookings/changes/extend-booking";
import { payOwner } from "@/lib/payouts/pay-owner";
import { reconcileTransfers } from "@/lib/payouts/reconcile-transfers";
import { retryTransfer } from "@/lib/payouts/retry-transfer";
import { sendTransfer } from "@/lib/payouts/send-transfer";
import { sweepPayouts } from "@/lib/payouts/sweep-payouts";
import { alertsOf, booksOf, finance, support } from "../bookings/support";
import { deliverWebhooks, payAndSettle } from "../support/bookings";
import { runJobs } from "../support/jobs";
import { runPayouts } from "../support/payouts";
import { sandboxContext } from "../support/sandbox";
import { clientFor } from "../support/stripe-client";
import { newOwner, payday, refund } from "./support";

const context = sandboxContext({ skipSmtp: true });
const create = "POST /v1/transfers";

function sweepAt(instant, options = {}) {
  context.clock.set(instant);
  return runPayouts(context, options);
}

/** An owner whose one transfer is planned and not yet sent. */
async function planned() {
  const owner = await newOwner(context);
  const booking = await owner.book();
  await runJobs(context);
  context.clock.set(payday);
  await payOwner(context, { ownerId: booking.ownerId });
  return { owner, booking, send: () => sendTransfer(context, { paymentId: booking.payment.id }) };
}

describe("when", () => {
  test("her share leaves 48 hours after the stay, from its own charge, with one mail", async () => {
    const owner = await newOwner(context);
    const booking = await owner.book();
    await sweepAt("2027-04-24T21:59:00Z");
    expect(await owner.received()).toEqual([]);

    await sweepAt(payday);
    await sweepAt("2027-04-27T10:00:00Z");
    expect(await owner.transfers()).toMatchObject([
      { amount: 2550, source_transaction: booking.payment.chargeId, transfer_group: booking.reference },
    ]);
    expect(await booksOf(context, booking)).toEqual({ stripe: 450, commission: 450 });
    expect(owner.mails().map(({ subject }) => subject)).toEqual([expect.stringContaining("25,50")]);
  });

  test("small shares wait until they come to €20, and then leave together", async () => {
    const owner = await newOwner(context);
    await owner.book({ dayPrice: 1200 });
    await owner.book({ dayPrice: 1152, from: "2027-04-23" });
    await owner.book({ dayPrice: 300, from: "2027-04-24" });
    await sweepAt("2027-04-25T22:00:00Z");
    expect(await owner.received()).toEqual([]);
    await sweepAt("2027-04-26T22:00:00Z");
    expect(await owner.received()).toEqual([255, 979, 1020]);
    expect(owner.mails().map(({ subject }) => subject)).toEqual([expect.stringContaining("22,54")]);
  });

  test("less than €20 leaves when the next quarter starts in Brussels", async () => {
    const owner = await newOwner(context);
    await owner.book({ dayPrice: 1200 });
    await owner.book({ dayPrice: 400, from: "2027-06-30" });
    await sweepAt("2027-06-30T21:59:00Z");
    expect(await owner.received()).toEqual([]);
    await sweepAt("2027-06-30T22:00:00Z");
    await sweepAt("2027-09-30T21:59:00Z");
    expect(await owner.received()).toEqual([1020]);
    await sweepAt("2027-09-30T22:00:00Z");
    expect(await owner.received()).toEqual([340, 1020]);
  });

  test("an extension is a second charge with its own transfer, 48 hours after the new end", async () => {
    const owner = await newOwner(context);
    const booking = await owner.book();
    const { checkoutUrl } = await extendBooking(context, {
      pass: booking.pass,
      to: "2027-04-23",
      expected_total: "30.00",
    });
    const { payment } = await payAndSettle(context, checkoutUrl);
    await sweepAt(payday);
    expect(await owner.received()).toEqual([]);
    await sweepAt("2027-04-25T22:00:00Z");
    expect((await owner.transfers()).map((transfer) => transfer.source_transaction).sort()).toEqual(
      [booking.payment.chargeId, payment.chargeId].sort(),
    );
    expect(await owner.received()).toEqual([2550, 2550]);
  });

  test("a cancellation earns her share only if it was too late for a refund", async () => {
    const owner = await newOwner(context);
    const [early, late] = [await owner.book({ dayPrice: 4000 }), await owner.book()];
    await cancelBooking(context, early);
    context.clock.set("2027-04-22T10:00:00Z");
    await cancelBooking(context, late);
    await sweepAt(payday);
    expect(await owner.received()).toEqual([2550]);
  });

  test("an open case holds back its own booking, until it is closed", async () => {
    const owner = await newOwner(context);
    const reported = await owner.book();
    await owner.book({ dayPrice: 4000 });
    await reportCannotPark(context, { pass: reported.pass, problem: "occupied" });
    await sweepAt(payday);
    expect(await owner.received()).toEqual([3400]);
    await context.db
      .update(supportCases)
      .set({ closedAt: context.clock.now() })
      .where(eq(supportCases.bookingId, reported.id));
    await sweepAt(payday);
    expect(await owner.received()).toEqual([2550, 3400]);
  });

  test.each([
    ["won", [2550]],
    ["lost", []],
  ])("a dispute stops even a planned transfer, until it is %s", async (verdict, received) => {
    const { owner, booking } = await planned();
    const dispute = context.sandbox.openDispute(booking.checkout.checkout_url);
    await deliverWebhooks(context);
    await sweepAt(payday);
    await sweepAt("2027-07-02T10:00:00Z");
    expect(await owner.received()).toEqual([]);
    context.sandbox.closeDispute(dispute.id, verdict);
    await deliverWebhooks(context);
    await runPayouts(context);
    expect(await owner.received()).toEqual(received);
    expect(await owner.owed()).toBe(0);
  });

  test.each(["restrictAccount", "restrictPayouts"])(
    "after %s at Stripe, a planned transfer waits until the account is active again",
    async (restrict) => {
      const { owner, booking } = await planned();
      context.sandbox[restrict](await owner.account());
      await runJobs(context);
      expect(await owner.received()).toEqual([]);
      expect(await alertsOf(context, booking)).toEqual([]);
      context.sandbox.activateAccount(await owner.account());
      await runPayouts(context);
      expect(await owner.received()).toEqual([2550]);
    },
  );
});

describe("never twice", () => {
  test("with several instances planning and sending at once", async () => {
    const owner = await newOwner(context);
    const booking = await owner.book();
    context.clock.set(payday);
    const instance = async () => {
      await sweepPayouts(context);
      await payOwner(context, { ownerId: booking.ownerId });
      await sendTransfer(context, { paymentId: booking.payment.id });
    };
    await Promise.all(Array.from({ length: 6 }, instance));
    await runJobs(context);
    expect(await owner.received()).toEqual([2550]);
    expect(await owner.owed()).toBe(0);
    expect(owner.mails()).toHaveLength(1);
  });

  test.each([1, 25])(
    "when the reply is lost, the job dies, and the sweep returns %i hours later",
    async (hours) => {
      const { owner, send } = await planned();
      context.sandbox.dropReply(create);
      await expect(send()).rejects.toThrow();
      await context.pool.query("delete from graphile_worker._private_jobs");
      expect(await owner.owed()).toBe(2550);
      context.clock.advance({ hours });
      await runPayouts(context);
      expect(await owner.received()).toEqual([2550]);
      expect(await owner.owed()).toBe(0);
    },
  );

  test("when a request is still under way while a refund has it planned anew", async () => {
    const { owner, booking, send } = await planned();
    context.sandbox.beforeNext(create, async () => {
      await refund(context, booking, 200);
      await send();
      await payOwner(context, { ownerId: booking.ownerId });
      await send();
    });
    await expect(send()).rejects.toMatchObject({ type: "StripeIdempotencyError" });
    await runPayouts(context);
    expect(await owner.received()).toEqual([2380]);
    expect(await owner.owed()).toBe(0);
  });
});

describe("failures", () => {
  test("with an empty platform balance on payout day she is owed, and then paid once", async () => {
    const owner = await newOwner(context);
    const booking = await owner.book();
    context.sandbox.setConditions({ emptyBalance: true });
    await sweepAt(payday);
    await sweepAt("2027-04-24T23:00:00Z");
    expect([await owner.received(), await owner.owed(), owner.mails()]).toEqual([[], 2550, []]);
    expect(await alertsOf(context, booking)).toMatchObject([{ kind: "transfer_failed", resolvedAt: null }]);

    // Within the day for which the first key would still replay its error.
    context.sandbox.recover();
    await sweepAt("2027-04-25T00:00:00Z");
    expect(await owner.received()).toEqual([2550]);
    await sweepAt("2027-04-27T00:00:00Z");
    expect([await owner.received(), await owner.owed(), owner.mails().length]).toEqual([[2550], 0, 1]);
    expect(await alertsOf(context, booking)).toMatchObject([{ resolvedAt: expect.any(Date) }]);
  });

  test("the rest of a payout that ran out of balance does not wait for €20 again", async () => {
    const owner = await newOwner(context);
    const first = await owner.book({ dayPrice: 1200 });
    await owner.book({ dayPrice: 1200 });
    await runJobs(context);
    context.clock.set(payday);
    await payOwner(context, first);
    await sendTransfer(context, { paymentId: first.payment.id });
    context.sandbox.setConditions({ emptyBalance: true });
    await runJobs(context);
    expect(await owner.received()).toEqual([1020]);
    context.sandbox.recover();
    await runPayouts(context);
    expect(await owner.received()).toEqual([1020, 1020]);
  });

  test("any other failure waits for finance, whose retry pays once", async () => {
    const { owner, booking } = await planned();
    const stripe = { ...context.stripe, createTransfer: async () => ({ declined: "account_invalid" }) };
    await runJobs({ ...context, stripe });
    await sweepAt("2027-04-26T10:00:00Z");
    expect(await owner.received()).toEqual([]);

    const retry = (actor) => retryTransfer(context, { actor, payment_id: booking.payment.id });
    for (const actor of [owner.actor, support])
      await expect(retry(actor)).rejects.toMatchObject({ code: "forbidden" });
    await Promise.all([retry(finance), retry(finance)]);
    await runJobs(context);
    await retry(finance);
    await runPayouts(context);
    expect(await owner.received()).toEqual([2550]);
  });
});

describe("refunds", () => {
  test("one before the transfer lowers it, also when it was planned already", async () => {
    const { owner, booking } = await planned();
    await refund(context, booking, 1000);
    await runJobs(context);
    await runPayouts(context);
    expect(await owner.received()).toEqual([1700]);
  });

  test("one after the transfer is netted against her next, and the mail says so", async () => {
    const owner = await newOwner(context);
    const first = await owner.book();
    await owner.book({ dayPrice: 1200, from: "2027-04-26" });
    await owner.book({ dayPrice: 5000, from: "2027-04-27" });
    await sweepAt(payday);
    await cancelWithFullRefund(context, { actor: support, booking_id: first.id });
    await sweepAt("2027-04-28T22:00:00Z");
    expect(await owner.received()).toEqual([2550]);
    expect(context.inbox.mails(owner.actor.email)[0].text).toMatch(
      /Je houdt niets over.*25,50 was al aan je uitbetaald.*Jouw deel: €\s0,00/s,
    );

    await sweepAt("2027-04-29T22:00:00Z");
    expect(await owner.received()).toEqual([2550, 1020 + 4250 - 2550]);
    expect(await owner.owed()).toBe(0);
    expect(owner.mails()[1].text).toMatch(/-25,50.*Verrekend/);
  });
});

test("reconciliation books a transfer whose reply was lost, and leaves a stranger's to staff", async () => {
  const { owner, send } = await planned();
  context.sandbox.dropReply(create);
  await expect(send()).rejects.toThrow();
  const byHand = await clientFor(context.settings.sandboxUrl).v1.transfers.create({
    amount: 700,
    currency: "eur",
    destination: await owner.account(),
  });
  expect(await reconcileTransfers(context)).toMatchObject([
    { kind: "transfer", stripeId: byHand.id, ours: 0, theirs: 700 },
  ]);
  expect(await owner.owed()).toBe(0);
});
