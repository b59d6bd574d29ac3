import { eq } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { cancelWithFullRefund } from "@/lib/bookings/changes/cancel-booking";
import { eraseAbandonedHolds } from "@/lib/bookings/checkout/holds";
import { viewEndedHold, viewOwnBooking } from "@/lib/bookings/checkout/own-checkouts";
import { sweepPayments } from "@/lib/bookings/checkout/settle-payment";
import { viewPass } from "@/lib/bookings/pass/view-pass";
import { receiveWebhook } from "@/lib/bookings/receive-webhook";
import { wallClock } from "@/lib/core/brussels-time";
import { spots } from "@/lib/listings/tables";
import { deliverWebhooks, holdBooking, paidBooking, pressPay, reload } from "../support/bookings";
import { runJobs } from "../support/jobs";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import {
  alertsOf,
  booksOf,
  comeBack,
  eventsOf,
  freeSpaces,
  mailsTo,
  ownerOf,
  statusOf,
  stripeRefundsOf,
  subjectsTo,
} from "./support";

const context = sandboxContext({ skipSmtp: true });

async function sweepAfter(time) {
  context.clock.advance(time);
  await sweepPayments(context);
}

const endingOf = ({ token, spot }, within = context) => viewEndedHold(within, { token, spotId: spot.id });

async function expectRefunded(booking, amount = 1200) {
  await runJobs(context);
  expect(stripeRefundsOf(context, booking)).toMatchObject([{ amount, status: "succeeded" }]);
  expect(await booksOf(context, booking)).toEqual({});
  expect(await comeBack(context, booking.checkout.checkout_url)).toMatchObject({ state: "refunded" });
  await expect(viewPass(context, booking)).rejects.toThrow("not_found");
}

describe("a payment is confirmed", () => {
  test("by the sweeper when every webhook is lost", async () => {
    const booking = await holdBooking(context);
    await pressPay(booking.checkout.checkout_url);
    context.sandbox.loseEvents();
    await sweepAfter({ minutes: 15 });
    expect(await statusOf(context, booking)).toBe("confirmed");
    expect(await freeSpaces(context, booking.spot)).toBe(0);
  });

  test("by the webhook when the driver never returns, and the pass is mailed", async () => {
    const booking = await holdBooking(context);
    context.sandbox.pay(booking.checkout.checkout_url, "bancontact");
    await deliverWebhooks(context);
    expect(await statusOf(context, booking)).toBe("confirmed");
    expect((await mailsTo(context, booking.email))[0].links[0]).toContain(booking.pass);
  });

  test("once, when the return page and three copies of the webhook come at once", async () => {
    const spot = await addSpot(context, { ownerEmail: "once@example.com" });
    const booking = await holdBooking(context, { spot });
    const url = booking.checkout.checkout_url;
    await pressPay(url);
    const events = context.sandbox.waitingEvents();
    const [returned] = await Promise.all([
      comeBack(context, url),
      ...[1, 2, 3].map(() => deliverWebhooks(context, events)),
    ]);
    expect(returned).toEqual({ state: "paid", kind: "stay", passPath: `/en/bookings/${booking.pass}` });
    expect(await mailsTo(context, booking.email)).toHaveLength(1);
    expect(await mailsTo(context, "once@example.com")).toHaveLength(1);
    expect((await eventsOf(context, booking)).filter(({ kind }) => kind === "confirmed")).toHaveLength(1);
    expect(await booksOf(context, booking)).toMatchObject({ stripe: 1200 });
  });

  test("when it comes an instant before the call that would expire it", async () => {
    await sweepAfter({ minutes: 15 });
    const booking = await holdBooking(context);
    context.sandbox.beforeNext("POST /v1/checkout/sessions/:id/expire", () =>
      pressPay(booking.checkout.checkout_url),
    );
    await sweepAfter({ minutes: 15 });
    expect(await statusOf(context, booking)).toBe("confirmed");
  });

  test("although the timed stay has begun meanwhile", async () => {
    const booking = await holdBooking(context, { from: "today", start_time: "10:00", end_time: "12:00" });
    context.clock.advance({ minutes: 14 });
    await pressPay(booking.checkout.checkout_url);
    expect(await comeBack(context, booking.checkout.checkout_url)).toMatchObject({ state: "paid" });
  });
});

describe("without payment", () => {
  test("the return offers to pay, and gives no address, code or pass", async () => {
    const booking = await holdBooking(context);
    const returned = await comeBack(context, booking.checkout.checkout_url);
    expect(returned).toMatchObject({
      state: "unpaid",
      checkoutUrl: booking.checkout.checkout_url,
      amount: 1200,
    });
    for (const secret of [booking.pass, "Mérode", "Second gate", "0614"])
      expect(JSON.stringify(returned)).not.toContain(secret);
    await expect(viewPass(context, booking)).rejects.toThrow("not_found");
  });

  test("the space is free after the deadline, and no mail is sent", async () => {
    const booking = await holdBooking(context);
    await sweepAfter({ minutes: 14 });
    expect(await freeSpaces(context, booking.spot)).toBe(0);
    await sweepAfter({ minutes: 1 });
    await deliverWebhooks(context);
    expect(await freeSpaces(context, booking.spot)).toBe(1);
    expect(await pressPay(booking.checkout.checkout_url)).toBeNull();
    expect(await comeBack(context, booking.checkout.checkout_url)).toMatchObject({ state: "expired" });
    expect(await mailsTo(context, booking.email)).toEqual([]);
  });

  test("the payment page names the deadline, and past it the spot says that she was not charged", async () => {
    const booking = await holdBooking(context);
    const { time } = wallClock(new Date(booking.checkout.expires_at));
    expect(await (await fetch(booking.checkout.checkout_url)).text()).toContain(`Pay by ${time}`);
    expect(await endingOf(booking)).toBeUndefined();
    context.clock.advance({ minutes: 15 });
    expect(await endingOf(booking)).toBe("expired");
    expect(await freeSpaces(context, booking.spot)).toBe(1);
    expect(await endingOf({ ...booking, spot: await addSpot(context) })).toBeUndefined();
  });

  test("a driver who paid in the last second is not told that she was not charged", async () => {
    const booking = await holdBooking(context);
    await pressPay(booking.checkout.checkout_url);
    context.clock.advance({ minutes: 15 });
    const stripe = { ...context.stripe, readSession: () => Promise.reject(new Error("unreachable")) };
    expect(await endingOf(booking, { ...context, stripe })).toBe("unconfirmed");
    expect(await endingOf(booking)).toBeUndefined();
    expect(await statusOf(context, booking)).toBe("confirmed");
  });

  test("a payment that the bank declines is called so, on the page and in one mail", async () => {
    const booking = await holdBooking(context, { destination: "Gent", type: "garage" });
    const url = booking.checkout.checkout_url;
    context.sandbox.completeUnpaid(url);
    context.sandbox.settlePayment(url, "failed");
    await deliverWebhooks(context);
    expect(await comeBack(context, url)).toMatchObject({ state: "declined" });
    expect(await endingOf(booking)).toBe("declined");
    expect(await mailsTo(context, booking.email)).toMatchObject([
      { text: expect.stringMatching(/€12\.00 did not go through, so you were not charged.*\/spots\//s) },
    ]);
    expect((await mailsTo(context, booking.email))[0].text).toContain("&type=garage&destination=Gent");
    await sweepAfter({ days: 31 });
    await eraseAbandonedHolds(context);
    expect(await reload(context, booking)).toBeUndefined();
  });

  test("back at the spot, only a driver whose booking stands is told that it is hers", async () => {
    const ownOf = ({ token }, { id }) => viewOwnBooking(context, { token, spotId: id });
    const [held, paid] = [await holdBooking(context), await paidBooking(context)];
    expect(await ownOf(paid, paid.spot)).toEqual(paid.stay);
    expect(await ownOf(paid, held.spot)).toBeUndefined();
    expect(await ownOf(held, held.spot)).toBeUndefined();
    await cancelWithFullRefund(context, { actor: ownerOf(paid), booking_id: paid.id });
    expect(await ownOf(paid, paid.spot)).toBeUndefined();
  });

  test("the driver's details are forgotten after a month, unlike a paid booking's", async () => {
    const [abandoned, paid] = [await holdBooking(context), await paidBooking(context)];
    await sweepAfter({ days: 31 });
    await eraseAbandonedHolds(context);
    expect(await reload(context, abandoned)).toBeUndefined();
    expect(await statusOf(context, paid)).toBe("confirmed");
  });

  test.each([
    ["succeeded", "confirmed", 0],
    ["failed", "expired", 1],
  ])(
    "a complete checkout is processing, with no second pay button, until the bank says %s",
    async (outcome, status, free) => {
      const booking = await holdBooking(context);
      const url = booking.checkout.checkout_url;
      context.sandbox.completeUnpaid(url);
      await sweepAfter({ hours: 1 });
      const returned = await comeBack(context, url);
      expect(returned.state).toBe("processing");
      expect(JSON.stringify(returned)).not.toMatch(new RegExp(`${url}|${booking.pass}`));
      expect(await freeSpaces(context, booking.spot)).toBe(0);
      context.sandbox.settlePayment(url, outcome);
      await deliverWebhooks(context);
      expect([await statusOf(context, booking), await freeSpaces(context, booking.spot)]).toEqual([
        status,
        free,
      ]);
    },
  );
});

describe("while Stripe is unreachable", () => {
  async function payUnseen() {
    const booking = await holdBooking(context);
    await pressPay(booking.checkout.checkout_url);
    context.sandbox.setOutage(true);
    return booking;
  }

  test("the webhook fails so that it is sent again, and the return does not ask to pay twice", async () => {
    const booking = await payUnseen();
    await expect(deliverWebhooks(context)).rejects.toThrow("unreachable");
    expect(await comeBack(context, booking.checkout.checkout_url)).toMatchObject({ state: "processing" });
  });

  test("the space is held until the session's own expiry, and late money takes it back if it is free", async () => {
    const booking = await payUnseen();
    await sweepAfter({ minutes: 34 });
    expect(await freeSpaces(context, booking.spot)).toBe(0);
    await sweepAfter({ minutes: 2 });
    expect(await freeSpaces(context, booking.spot)).toBe(1);
    context.sandbox.setOutage(false);
    await sweepAfter({ minutes: 1 });
    expect([await statusOf(context, booking), await freeSpaces(context, booking.spot)]).toEqual([
      "confirmed",
      0,
    ]);
  });

  test("late money for a space that has gone is refunded in full, with a mail that says so", async () => {
    const booking = await payUnseen();
    await sweepAfter({ minutes: 36 });
    context.sandbox.setOutage(false);
    const winner = await paidBooking(context, { spot: booking.spot });
    await deliverWebhooks(context);
    await expectRefunded(booking);
    expect([await statusOf(context, booking), await statusOf(context, winner)]).toEqual([
      "expired",
      "confirmed",
    ]);
    const mails = await mailsTo(context, booking.email);
    expect(mails.map(({ subject }) => subject)).toEqual([
      "We are refunding €12.00: not booked",
      "We have refunded €12.00",
    ]);
    expect(mails.map(({ text }) => text).join()).not.toMatch(/Mérode|\/bookings\//);
  });

  test("money that is found after the stay is refunded", async () => {
    const booking = await payUnseen();
    await sweepAfter({ minutes: 36 });
    context.sandbox.setOutage(false);
    context.clock.advance({ days: 3 });
    await deliverWebhooks(context);
    await runJobs(context);
    expect(stripeRefundsOf(context, booking)).toMatchObject([{ amount: 1200 }]);
    expect(await statusOf(context, booking)).toBe("expired");
  });
});

describe("money that cannot buy the space goes back", () => {
  test.each([
    ["deleted", ({ spot }) => context.db.delete(spots).where(eq(spots.id, spot.id))],
    [
      "suspended",
      ({ spot }) => context.db.update(spots).set({ status: "suspended" }).where(eq(spots.id, spot.id)),
    ],
    [
      "withdrawn by its owner",
      (hold) => cancelWithFullRefund(context, { actor: ownerOf(hold), booking_id: hold.id }),
    ],
  ])("when the spot is %s during payment", async (_, change) => {
    const booking = await holdBooking(context);
    await change(booking);
    await pressPay(booking.checkout.checkout_url);
    await deliverWebhooks(context);
    await expectRefunded(booking);
  });

  test("when a slow bank answers only after the stay, for which the driver never had a pass", async () => {
    const booking = await holdBooking(context, { from: "today", start_time: "11:00", end_time: "12:00" });
    context.sandbox.completeUnpaid(booking.checkout.checkout_url);
    await sweepAfter({ hours: 2 });
    context.sandbox.settlePayment(booking.checkout.checkout_url, "succeeded");
    await deliverWebhooks(context);
    await expectRefunded(booking);
  });

  test("when the session's amount is not ours, and staff are told", async () => {
    const createSession = (request) => context.stripe.createSession({ ...request, amount: 1100 });
    const booking = await holdBooking({ ...context, stripe: { ...context.stripe, createSession } });
    await pressPay(booking.checkout.checkout_url);
    await deliverWebhooks(context);
    await expectRefunded(booking, 1100);
    expect(await freeSpaces(context, booking.spot)).toBe(1);
    expect(await alertsOf(context, booking)).toMatchObject([{ kind: "payment_mismatch" }]);
  });
});

test("test money confirms nothing where real money is expected", async () => {
  const booking = await holdBooking(context);
  await pressPay(booking.checkout.checkout_url);
  await deliverWebhooks({ ...context, stripe: { ...context.stripe, live: true } });
  expect(await statusOf(context, booking)).toBe("expired");
  expect(await booksOf(context, booking)).toEqual({});
  expect(await alertsOf(context, booking)).toMatchObject([{ kind: "payment_mismatch" }]);
  expect(await subjectsTo(context, booking.email)).toEqual([]);
});

test("a webhook that is unsigned, altered or stale changes nothing", async () => {
  const booking = await holdBooking(context);
  await pressPay(booking.checkout.checkout_url);
  const deliveries = [];
  await context.sandbox.deliverEvents({ to: (delivery) => deliveries.push(delivery) });
  const { body, signature } = deliveries.find((delivery) =>
    delivery.body.includes("checkout.session.completed"),
  );
  await expect(receiveWebhook(context, { body, signature: null })).rejects.toThrow("forbidden.signature");
  await expect(receiveWebhook(context, { body: `${body} `, signature })).rejects.toThrow(
    "forbidden.signature",
  );
  context.clock.advance({ minutes: 6 });
  await expect(receiveWebhook(context, { body, signature })).rejects.toThrow("forbidden.signature");
  expect(await statusOf(context, booking)).toBe("held");
});

test("the return link stops leading to the pass after two days", async () => {
  const { checkout } = await paidBooking(context);
  context.clock.advance({ hours: 49 });
  await expect(comeBack(context, checkout.checkout_url)).rejects.toThrow("not_found");
});
