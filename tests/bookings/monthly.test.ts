import { eq } from "drizzle-orm";
import { afterEach, describe, expect, test } from "vitest";
import { cancelBooking, cancelWithFullRefund } from "@/lib/bookings/changes/cancel-booking";
import { sweepPayments } from "@/lib/bookings/checkout/settle-payment";
import { reconcile } from "@/lib/bookings/money/reconcile";
import { acceptPrice, proposePrice } from "@/lib/bookings/monthly/change-price";
import { creditClosures, previewClosureCredits } from "@/lib/bookings/monthly/credits";
import { giveNotice } from "@/lib/bookings/monthly/give-notice";
import { payMonth } from "@/lib/bookings/monthly/pay-month";
import { readPlan } from "@/lib/bookings/monthly/read-plan";
import { endMonthly, stopMonthly } from "@/lib/bookings/monthly/stop-monthly";
import { sweepRenewals } from "@/lib/bookings/monthly/sweep-renewals";
import { plans } from "@/lib/bookings/monthly/tables";
import { addDays, instantOf, today } from "@/lib/core/brussels-time";
import { periodOf, wholeDays } from "@/lib/core/stay";
import { occupancies } from "@/lib/listings/availability/tables";
import { spots } from "@/lib/listings/tables";
import { closeSpots, reopenSpots } from "@/lib/owners/calendar/closed-days";
import { addOrder } from "@/lib/payments/orders";
import { violatedConstraint } from "@/lib/platform/database";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { sendAnnouncements } from "../support/announcements";
import { deliverWebhooks, holdBooking, payAndSettle, reload } from "../support/bookings";
import { runJobs } from "../support/jobs";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import {
  alertsOf,
  booksOf,
  comeBack,
  freeSpaces,
  mailsTo,
  ownerOf,
  refundsOf,
  sessionAt,
  support,
} from "./support";

// Every stay here starts on 22 April. Its second month is announced on 9 May, collected on the 12th, and begins on the 22nd.

const context = sandboxContext({ skipSmtp: true });
afterEach(async () => {
  await runJobs(context);
  await context.db.update(plans).set({ checkOn: null });
});

async function monthly({ method = "card", bank = undefined, spot = undefined, ...stay } = {}) {
  const ownerEmail = `${randomId(8)}@example.com`;
  spot ??= await addSpot(context, { monthPrice: 15000, ownerEmail });
  const held = await holdBooking(context, { spot, monthly: true, ...stay });
  const url = held.checkout.checkout_url;
  context.sandbox.pay(url, method);
  await deliverWebhooks(context);
  if (bank) context.sandbox.setBank(url, bank);
  return { ...held, url, ownerEmail };
}

/** Sweeps on each of these days of 2027, with every webhook lost. */
async function on(...days) {
  for (const day of days) {
    context.clock.set(instantOf(`2027-${day}`, "09:00"));
    context.sandbox.loseEvents();
    await sweepPayments(context);
    await sweepRenewals(context);
    await sendAnnouncements(context);
  }
}

const planOf = async (booking) => readPlan(context, await reload(context, booking));
const statesOf = async (booking) => (await planOf(booking)).months.map(({ state }) => state);
const refunded = async (booking) => (await refundsOf(context, booking)).map(({ amount }) => amount);
const isFree = async ({ spot }, day) => (await freeSpaces(context, spot, `2027-${day}`)) > 0;
const lastMail = async (address) => (await mailsTo(context, address)).at(-1);
const asOwner = (booking, more = {}) => ({ actor: ownerOf(booking), booking_id: booking.id, ...more });
const refusal = (promise) =>
  promise.then(
    () => "accepted",
    ({ reason }) => reason,
  );

/** The amounts that Stripe was asked for, whatever came of them. */
function chargesOf({ url }) {
  const all = context.sandbox.charges();
  const { customer } = all.find(
    ({ payment_intent }) => payment_intent === sessionAt(context, url).payment_intent,
  );
  return all.filter((charge) => charge.customer === customer).map(({ amount }) => amount);
}

async function close({ spot }, from, to = from) {
  const during = periodOf(wholeDays(`2027-${from}`, `2027-${to}`));
  const preview = await previewClosureCredits(context, [spot.id], during);
  await context.db.transaction(async (db) => {
    expect(await creditClosures({ ...context, db }, [spot.id], during)).toEqual(preview);
    await db.insert(occupancies).values({ spotId: spot.id, kind: "closure", during });
  });
  return preview;
}

describe("renewing", () => {
  test("tells her first, and collects the locked price once, ten days ahead", async () => {
    const held = await holdBooking(context, {
      spot: await addSpot(context, { monthPrice: 15000 }),
      monthly: true,
    });
    const paymentPage = await (await fetch(held.checkout.checkout_url)).text();
    const booking = await monthly();
    expect(paymentPage).toMatch(/Renews on Sat 22 May.*€150.*Stop at any time/);
    await context.db.update(spots).set({ monthPrice: 20000 }).where(eq(spots.id, booking.spot.id));
    await runJobs(context);
    await on("05-08");
    expect(await statesOf(booking)).toEqual(["paid"]);
    await on("05-09", "05-11");
    const notice = await lastMail(booking.email);
    expect(notice.subject).toMatch(/€150.* on 12 May 2027/);
    expect(notice.text).toMatch(/one tap[\s\S]*Card ending in \d{4}/);
    expect(chargesOf(booking)).toEqual([15000]);

    await on("05-12");
    await deliverWebhooks(context);
    await on("05-12", "05-22");
    expect(chargesOf(booking)).toEqual([15000, 15000]);
    expect((await reload(context, booking)).stay.to).toBe("2027-06-21");
    expect((await planOf(booking)).next).toMatchObject({
      from: "2027-06-22",
      amount: 15000,
      collectOn: "2027-06-12",
    });
    const again = { kind: "month", stay: (await reload(context, booking)).stay, total: 0, lines: [] };
    expect(await addOrder(context, booking, again).catch(violatedConstraint)).toBe("one_sale_per_month");
  });

  test("after an outage she parks on, and still has her notice", async () => {
    const booking = await monthly();
    await on("05-25", "05-27");
    expect((await reload(context, booking)).stay.to).toBe("2027-06-21");
    expect(chargesOf(booking)).toHaveLength(1);
    await on("05-28");
    expect(await statesOf(booking)).toEqual(["paid", "paid"]);
  });

  test("while mail is down nothing is taken, and the late mail gives her the full notice", async () => {
    const booking = await monthly();
    for (const day of ["05-09", "05-12", "05-20"]) {
      context.clock.set(instantOf(`2027-${day}`, "09:00"));
      await sweepRenewals(context);
    }
    expect(chargesOf(booking)).toHaveLength(1);
    expect((await reload(context, booking)).stay.to).toBe("2027-06-21");
    await on("05-21", "05-22", "05-23");
    const subjects = (await mailsTo(context, booking.email)).map(({ subject }) => subject);
    expect(subjects.join()).toMatch(/We collect €150\S* on 24 May 2027/);
    expect((await planOf(booking)).next.collectOn).toBe("2027-05-24");
    expect(chargesOf(booking)).toHaveLength(1);
    await on("05-24");
    expect(chargesOf(booking)).toHaveLength(2);
  });

  test("reconciliation finds a charge whose reply and webhook were lost", async () => {
    const booking = await monthly();
    await on("05-09");
    context.clock.advance({ days: 3 });
    const chargeSavedMethod = (request) =>
      context.stripe.chargeSavedMethod(request).then(() => Promise.reject(new Error("The line went dead")));
    await sweepRenewals({ ...context, stripe: { ...context.stripe, chargeSavedMethod } });
    context.sandbox.loseEvents();
    expect(await statesOf(booking)).toEqual(["paid", "processing"]);
    await reconcile(context);
    expect(await statesOf(booking)).toEqual(["paid", "paid"]);
    expect(chargesOf(booking)).toHaveLength(2);
  });

  test.each([
    ["is found days later", false, [], "2027-06-21"],
    ["goes back after a stop", true, [15000], "2027-05-21"],
  ])("a charge whose reply is lost %s", async (_, stops, refunds, to) => {
    const booking = await monthly();
    await on("05-09");
    context.clock.advance({ days: 3 });
    const chargeSavedMethod = (request) =>
      context.stripe.chargeSavedMethod(request).then(() => Promise.reject(new Error("The line went dead")));
    await sweepRenewals({ ...context, stripe: { ...context.stripe, chargeSavedMethod } });
    if (stops) await stopMonthly(context, booking);
    await on("05-15");
    expect(chargesOf(booking)).toEqual([15000, 15000]);
    expect(await refunded(booking)).toEqual(refunds);
    expect((await reload(context, booking)).stay.to).toBe(to);
  });

  test("a request that was stored and never sent is not sent after a stop", async () => {
    const booking = await monthly();
    await on("05-09");
    context.clock.advance({ days: 3 });
    const chargeSavedMethod = () => Promise.reject(new Error("No route to Stripe"));
    await sweepRenewals({ ...context, stripe: { ...context.stripe, chargeSavedMethod } });
    await stopMonthly(context, booking);
    await on("05-13", "05-14", "05-15");
    expect(chargesOf(booking)).toEqual([15000]);
  });

  test.each([
    ["suspended", { status: "suspended" }, "no_space", 1],
    ["moved", { street: "Elders", postcode: "2000", city: "Antwerpen" }, "no_space", 1],
    ["paused", { status: "paused" }, undefined, 2],
  ])("at a spot that is %s", async (_, change, by, charges) => {
    const booking = await monthly();
    await on("05-09");
    await context.db.update(spots).set(change).where(eq(spots.id, booking.spot.id));
    await on("05-12");
    expect((await planOf(booking)).ending?.by).toBe(by);
    expect(chargesOf(booking)).toHaveLength(charges);
  });
});

describe("a month that is not collected", () => {
  test("can be paid from the pass, whose method then serves", async () => {
    const booking = await monthly({ bank: { answer: "asks_authentication" } });
    await on("05-09");
    expect(await refusal(payMonth(context, booking))).toBe("no_month_to_pay");
    await on("05-12");
    const mail = await lastMail(booking.email);
    expect(mail.subject).toContain("by 21 May 2027");
    expect(mail.text).toContain(booking.pass);
    const url = await payMonth(context, booking);
    expect(await payMonth(context, booking)).toBe(url);
    await payAndSettle(context, url);
    expect(await comeBack(context, url)).toMatchObject({ state: "paid", kind: "month" });
    await on("06-09", "06-12", "06-18");
    expect(await statesOf(booking)).toEqual(["paid", "paid", "paid"]);
    expect((await planOf(booking)).method.kind).toBe("sepa_debit");
  });

  test("ends the stay when it starts, and frees the space", async () => {
    const booking = await monthly({ bank: { answer: "declines" } });
    await on("05-09", "05-12", "05-21");
    expect(await isFree(booking, "05-22")).toBe(false);
    await on("05-22");
    expect(await isFree(booking, "05-22")).toBe(true);
    expect(await planOf(booking)).toMatchObject({ lastDay: "2027-05-21", ending: { by: "unpaid" }, owed: 0 });
    expect((await lastMail(booking.ownerEmail)).subject).toMatch(/21 \w+ 2027/);
    expect(await alertsOf(context, booking)).toEqual([]);
  });

  test("lets her park during a debit, gives three days once it fails, and then tells staff what is owed", async () => {
    const booking = await monthly({ method: "bancontact", bank: { answer: "lacks_funds", days: 12 } });
    await on("05-09", "05-12", "05-21");
    expect((await reload(context, booking)).stay.to).toBe("2027-06-21");
    expect(await refusal(payMonth(context, booking))).toBe("month_processing");
    await on("05-25", "05-28");
    expect((await planOf(booking)).unpaid).toMatchObject({ payBy: "2027-05-28", amount: 15000 });
    await on("05-29");
    expect((await reload(context, booking)).stay.to).toBe("2027-05-28");
    expect(await isFree(booking, "05-29")).toBe(true);
    // Seven of 31 days.
    expect(await alertsOf(context, booking)).toMatchObject([
      { kind: "month_unpaid", details: { amount: 3387 } },
    ]);
  });

  test("leaves nothing owed if its owner had closed all the days that she had of it", async () => {
    const booking = await monthly({ method: "bancontact", bank: { answer: "lacks_funds", days: 12 } });
    await on("05-09", "05-12", "05-21");
    const { actor } = asOwner(booking);
    await closeSpots(context, { actor, spot_id: booking.spotId, from: "2027-05-22", to: "2027-05-28" });
    await on("05-25", "05-28", "05-29");
    expect(await planOf(booking)).toMatchObject({ lastDay: "2027-05-28", ending: { by: "unpaid" }, owed: 0 });
    expect(await alertsOf(context, booking)).toEqual([]);
  });

  test("is asked of her by link once her mandate has ended", async () => {
    const booking = await monthly({ method: "ideal" });
    context.sandbox.endMandate(booking.url);
    await deliverWebhooks(context);
    expect((await lastMail(booking.email)).subject).toContain("no longer collect");
    await on("05-09", "05-12");
    expect((await planOf(booking)).unpaid.payBy).toBe("2027-05-21");
    expect(chargesOf(booking)).toHaveLength(1);
  });

  test("a month that her bank takes back ends the stay within days", async () => {
    const booking = await monthly();
    await on("04-25");
    const dispute = context.sandbox.openDispute(booking.url);
    await deliverWebhooks(context);
    expect(await planOf(booking)).toMatchObject({ renews: true, method: null });
    context.sandbox.closeDispute(dispute.id, "lost");
    await deliverWebhooks(context);
    expect(await planOf(booking)).toMatchObject({
      lastDay: "2027-04-28",
      ending: { by: "dispute" },
      owed: 3500,
    });
    expect(await refunded(booking)).toEqual([]);
  });

  test.each([
    ["has not begun", ["05-09", "05-12"], 15000],
    // She had 22 to 28 May, of 31 days.
    ["has begun", ["05-09", "05-12", "05-25"], 11613],
  ])("a month that %s and is won on appeal gives back the days after the end", async (_, days, back) => {
    const { sandbox } = context;
    const booking = await monthly();
    await on(...days);
    const month = sandbox.charges().findLast(({ metadata }) => metadata.booking === booking.reference);
    const dispute = sandbox.openDispute(month.id);
    sandbox.closeDispute(dispute.id, "lost");
    await deliverWebhooks(context);
    expect(await planOf(booking)).toMatchObject({ ending: { by: "dispute" }, owed: 15000 - back });

    sandbox.appealDispute(dispute.id);
    sandbox.closeDispute(dispute.id, "won");
    await deliverWebhooks(context);
    await runJobs(context);
    expect(await refundsOf(context, booking)).toMatchObject([{ amount: back, status: "succeeded" }]);
    const { stripe, owed_to_owners, commission, ...others } = await booksOf(context, booking);
    expect([stripe, owed_to_owners + commission, others]).toEqual([30000 - back, 30000 - back, {}]);
    expect(await planOf(booking)).toMatchObject({ owed: 0 });
    expect((await alertsOf(context, booking)).filter(({ resolvedAt }) => !resolvedAt)).toEqual([]);
  });

  test("a debit that her bank takes back whole stands in for its refund that fails afterwards", async () => {
    const { sandbox } = context;
    const booking = await monthly({ method: "bancontact" });
    await on("05-09", "05-12", "05-21");
    const debit = sandbox.charges().findLast(({ metadata }) => metadata.booking === booking.reference);
    const refund = sandbox.refundFromDashboard(debit.id, 5000);
    sandbox.openDispute(debit.id, 15000);
    await deliverWebhooks(context);
    const firstMonth = { owed_to_owners: 12750, commission: 2250 };
    expect(await booksOf(context, booking)).toEqual({ ...firstMonth, stripe: 10000, goodwill: 5000 });

    sandbox.settleRefund(refund.id, "failed");
    await deliverWebhooks(context);
    expect(await booksOf(context, booking)).toEqual({ ...firstMonth, stripe: 15000 });
    const standing = (await alertsOf(context, booking)).filter(({ resolvedAt }) => !resolvedAt);
    expect(standing.map(({ kind }) => kind)).not.toContain("refund_failed");
  });
});

describe("stopping", () => {
  test("refunds only the month that has not begun, once, and forgets her card", async () => {
    const booking = await monthly();
    await on("05-09", "05-12", "06-09", "06-12");
    expect((await planOf(booking)).stop).toMatchObject({ lastDay: "2027-06-21", refund: 15000 });
    const stopped = await stopMonthly(context, { ...booking, expected_refund: "150.00" });
    expect(stopped).toMatchObject({ status: "confirmed", renews: false, to: "2027-06-21", refund: "150.00" });
    expect(await cancelBooking(context, { ...booking, expected_refund: "150.00" })).toEqual(stopped);
    await giveNotice(context, asOwner(booking));
    expect([await isFree(booking, "06-21"), await isFree(booking, "06-22")]).toEqual([false, true]);
    const [{ method }] = await context.db.select().from(plans).where(eq(plans.bookingId, booking.id));
    await on("07-09", "07-12");
    await runJobs(context);
    expect(await statesOf(booking)).toEqual(["paid", "paid", "refunded"]);
    expect((await planOf(booking)).ending.by).toBe("guest");
    expect(chargesOf(booking)).toHaveLength(3);
    expect(context.sandbox.savedMethods().find(({ id }) => id === method.methodId).customer).toBeNull();
  });

  test("while the month is being collected leaves her with all of its money", async () => {
    const booking = await monthly();
    await on("05-09");
    context.clock.advance({ days: 3 });
    context.sandbox.beforeNext("POST /v1/payment_intents", () => stopMonthly(context, booking));
    await Promise.all([sweepRenewals(context), sweepRenewals(context), sweepPayments(context)]);
    await on("05-13");
    expect(chargesOf(booking)).toEqual([15000, 15000]);
    expect(await refunded(booking)).toEqual([15000]);
    expect((await reload(context, booking)).stay.to).toBe("2027-05-21");
  });

  test("before the start is a free cancellation", async () => {
    const booking = await monthly();
    expect(await stopMonthly(context, booking)).toMatchObject({
      status: "cancelled",
      renews: false,
      refund: "150.00",
    });
    await on("05-09", "05-12");
    expect(chargesOf(booking)).toHaveLength(1);
  });

  test("gives back a debit that arrives afterwards", async () => {
    const booking = await monthly({ method: "bancontact" });
    await on("05-09", "05-12");
    await stopMonthly(context, booking);
    expect((await lastMail(booking.email)).text).toContain("already on its way");
    expect((await planOf(booking)).hasStrayDebit).toBe(true);
    await on("05-13", "05-18");
    expect(await refunded(booking)).toEqual([15000]);
    expect((await reload(context, booking)).stay.to).toBe("2027-05-21");
  });

  test("support gives back only the days to come, and the owner cannot cancel", async () => {
    const booking = await monthly();
    await on("05-09", "05-12", "05-16");
    expect(await refusal(cancelWithFullRefund(context, asOwner(booking)))).toBe("needs_notice");
    await endMonthly(context, { actor: support, booking_id: booking.id, when: "now" });
    expect((await refunded(booking)).sort()).toEqual([15000, 2500]);
    expect(await isFree(booking, "05-17")).toBe(true);
  });
});

describe("the owner", () => {
  test("gives a month's notice, whose months are still collected", async () => {
    const booking = await monthly();
    await on("04-25");
    const stranger = { ...asOwner(booking), actor: support };
    expect(await refusal(giveNotice(context, stranger))).toBe("booking");
    expect(await giveNotice(context, asOwner(booking))).toEqual({ lastDay: "2027-06-21" });
    expect([await isFree(booking, "06-21"), await isFree(booking, "06-22")]).toEqual([false, true]);
    await on("05-09", "05-12", "06-09", "06-12");
    expect(chargesOf(booking)).toHaveLength(2);
  });

  test("gets a higher price only with her yes, and a lower one without", async () => {
    const [agrees, silent, cheaper] = [await monthly(), await monthly(), await monthly()];
    await on("04-25");
    for (const [booking, price] of [
      [agrees, "160"],
      [silent, "160"],
      [cheaper, "140,50"],
    ])
      expect((await proposePrice(context, asOwner(booking, { price }))).from).toBe("2027-06-22");
    await runJobs(context);
    await on("05-09", "05-12", "06-09", "06-12");
    expect((await lastMail(silent.email)).subject).toBe(
      "Without your yes, your parking ends on 21 June 2027",
    );
    expect(await refusal(acceptPrice(context, { ...agrees, expected_total: "155.00" }))).toBe("total");
    expect((await planOf(agrees)).next).toBeNull();
    await acceptPrice(context, { ...agrees, expected_total: "160.00" });
    expect((await planOf(agrees)).next).toMatchObject({ from: "2027-06-22", amount: 16000 });
    await on("06-13", "06-16", "06-22");
    expect([agrees, silent, cheaper].map((booking) => chargesOf(booking).slice(1))).toEqual([
      [15000, 16000],
      [15000],
      [15000, 14050],
    ]);
    expect(await planOf(silent)).toMatchObject({ lastDay: "2027-06-21", ending: { by: "price" } });
    expect(await refusal(acceptPrice(context, { ...silent, expected_total: "160.00" }))).toBe(
      "no_price_proposed",
    );
  });

  test("who reopens days that were not taken off yet has the driver told, and again if she closes them", async () => {
    const booking = await monthly();
    const days = { actor: ownerOf(booking), spot_id: booking.spot.id, from: "2027-05-21", to: "2027-05-23" };
    await closeSpots(context, days);
    await runJobs(context);
    await reopenSpots(context, days);
    await reopenSpots(context, days);
    const mails = await mailsTo(context, booking.email);
    const told = mails.filter(({ subject }) => subject.includes("open again"));
    expect(told.map(({ text }) => text)).toEqual([expect.stringMatching(/\(22 May, 23 May\)[\s\S]*€9\.68/)]);
    await closeSpots(context, days);
    expect((await lastMail(booking.email)).text).toMatch(/closed[\s\S]*€9\.68/);
  });

  test("pays nothing for a closure that was over when the driver booked", async () => {
    const spot = await addSpot(context, { monthPrice: 15000 });
    const during = periodOf({ ...wholeDays("2027-04-22"), start_time: "08:00", end_time: "10:00" });
    await context.db.insert(occupancies).values({ spotId: spot.id, kind: "closure", during });
    context.clock.set(instantOf("2027-04-22", "14:00"));
    const booking = await monthly({ spot, from: "2027-04-22" });
    expect([await statesOf(booking), await refunded(booking)]).toEqual([["paid"], []]);
  });

  test("credits each closed day once, whether its month is paid, announced or still to be billed", async () => {
    const booking = await monthly();
    expect(await close(booking, "05-21", "05-22")).toMatchObject([{ credit: 500 + 484 }]);
    expect(await close(booking, "05-21", "05-22")).toEqual([]);
    await on("05-09");
    await close(booking, "05-23");
    await close(booking, "06-22", "07-21");
    expect((await mailsTo(context, booking.email)).map(({ text }) => text).join()).toContain(
      "(22 Jun – 21 Jul)",
    );
    await on("05-12", "06-09", "06-12");
    expect(chargesOf(booking)).toEqual([15000, 15000 - 484]);
    expect((await refunded(booking)).sort()).toEqual([484, 500]);
    expect((await planOf(booking)).months.at(-1)).toMatchObject({
      from: "2027-06-22",
      state: "paid",
      amount: 0,
    });
  });
});

test("two commuters and a weekend visitor share a space, and nobody buys a commuter's time until she stops", async () => {
  const spot = await addSpot(context, { monthPrice: 15000 });
  const hours = { spot, start_time: "08:00", end_time: "18:00" };
  const first = await monthly({ ...hours, weekdays: "mo,we" });
  await monthly({ ...hours, weekdays: "tu,th" });
  await holdBooking(context, { spot, from: "2027-04-24", to: "2027-04-25" });
  const buy = (from) => refusal(holdBooking(context, { spot, from, expected_total: "12.00" }));
  const lastWeek = () =>
    [164, 165, 166, 167, 168, 169, 170].map((days) => addDays(today(context.clock.now()), days));
  const isCommuted = (day) => [1, 2, 3, 4].includes(new Date(day).getUTCDay());

  for (const month of ["05", "06", "07", "08", "09", "10", "11"]) {
    await on(`${month}-09`);
    for (const day of lastWeek()) expect(await freeSpaces(context, spot, day)).toBe(isCommuted(day) ? 0 : 1);
    await on(`${month}-12`);
  }
  expect(chargesOf(first)).toEqual(Array(8).fill(10400));
  const monday = lastWeek().find((day) => new Date(day).getUTCDay() === 1);
  expect(await buy(monday)).toBe("taken");
  await stopMonthly(context, first);
  expect([await buy(monday), await buy(addDays(monday, 1))]).toEqual(["accepted", "taken"]);
});
