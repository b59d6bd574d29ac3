import { beforeEach, describe, expect, test } from "vitest";
import { blockersOf } from "@/lib/accounts/deletion-blockers";
import { reportCannotLeave } from "@/lib/bookings/cases/report-cannot-leave";
import { cancelBooking, cancelWithFullRefund } from "@/lib/bookings/changes/cancel-booking";
import { extendBooking, quoteExtension } from "@/lib/bookings/changes/extend-booking";
import { viewExtensionOffer } from "@/lib/bookings/changes/extension-room";
import { moveBooking } from "@/lib/bookings/changes/move-booking";
import { readPlan } from "@/lib/bookings/monthly/read-plan";
import { stopMonthly } from "@/lib/bookings/monthly/stop-monthly";
import { giveUpDay } from "@/lib/bookings/overstay/give-up-day";
import { payOverstay } from "@/lib/bookings/overstay/pay-overstay";
import {
  disputeOverstay,
  reportOverstay,
  sayCarLeft,
  withdrawReport,
} from "@/lib/bookings/overstay/report-overstay";
import { sweepOverstays } from "@/lib/bookings/overstay/sweep-overstays";
import { listJustEnded, viewOverstays, viewWarning } from "@/lib/bookings/overstay/view-overstay";
import { getReceipt } from "@/lib/bookings/pass/get-receipt";
import { revealAccessCode } from "@/lib/bookings/pass/reveal-access-code";
import { viewPass } from "@/lib/bookings/pass/view-pass";
import { toDecimal } from "@/lib/core/money";
import { randomId } from "@/lib/platform/ids-and-secrets";
import { listProblems } from "@/lib/staff/finance/list-problems";
import { decideOverstay } from "@/lib/staff/support/decide-overstay";
import { viewBooking } from "@/lib/staff/support/view-booking";
import { act, amountsOf, staff } from "../staff/support";
import { userActor } from "../support/actors";
import {
  deliverWebhooks,
  holdBooking,
  paidBooking,
  payAndSettle,
  reload,
  thursday,
} from "../support/bookings";
import { testStart } from "../support/clock";
import { onboard, runPayouts } from "../support/payouts";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { alertsOf, booksOf, finance, mailsTo, refundsOf, sessionAt } from "./support";

const context = sandboxContext({ skipSmtp: true });
beforeEach(() => context.clock.set(testStart));

/** In Belgian summer time. */
const at = (time, day = thursday) => context.clock.set(`${day}T${time}:00+02:00`);
const hours = (start_time, end_time) => ({ start_time, end_time });
const refunded = async (booking) => (await refundsOf(context, booking)).map(({ amount }) => amount);
const titlesTo = async (email) =>
  (await mailsTo(context, email)).map(({ subject }) => subject.split(" · ")[0]);
const warningOf = ({ pass }) => viewWarning(context, { pass, language: "en" });

/** By default Thursday from 08:00 to 10:00, at €2.50 an hour and €12 a day. */
async function parked(order = hours("08:00", "10:00"), listing = {}) {
  const actor = await userActor(context, `${randomId(8)}@example.com`);
  await context.pool.query("update users set language = 'en' where id = $1", [actor.userId]);
  const spot = await addSpot(context, {
    ownerEmail: actor.email,
    hourPrice: 250,
    accessCode: "7391",
    ...listing,
  });
  const booking = await paidBooking(context, { spot, ...order });
  const [driver, owner] = [{ pass: booking.pass }, { actor, booking_id: booking.id }];
  const view = async (who = driver) =>
    (await viewOverstays(context, { ...who, language: "en" })).overstays[0];
  const about = async (who) => ({ ...who, overstay_id: (await view()).id });
  const openPayment = async () =>
    payOverstay(context, { ...(await about(driver)), expected_total: toDecimal((await view()).due) });
  return {
    ...booking,
    driver,
    owner,
    view,
    about,
    openPayment,
    report: () => reportOverstay(context, owner),
    left: async (who, time = undefined) =>
      sayCarLeft(context, { ...(await about(who)), at: time && `${thursday}T${time}` }),
    dispute: async (who) =>
      disputeOverstay(context, { ...(await about(who)), message: "It was not like that" }),
    pay: async () => payAndSettle(context, await openPayment()),
    decide: async (decision) =>
      act(context, decideOverstay, {
        ...(await about({})),
        reference: booking.reference,
        reason: "INTERNAL",
        ...decision,
      }),
  };
}

test("only the owner reports a car, and only for a day after its stay", async () => {
  const car = await parked();
  at("09:59");
  await expect(car.report()).rejects.toMatchObject({ reason: "no_overstay_now" });
  expect(await listJustEnded(context, car.owner)).toEqual([]);
  at("10:00");
  expect(await listJustEnded(context, car.owner)).toMatchObject([{ id: car.id, isReported: false }]);
  const stranger = { actor: await userActor(context), booking_id: car.id };
  await expect(reportOverstay(context, stranger)).rejects.toMatchObject({ code: "not_found" });
  at("10:00", "2027-04-23");
  await expect(car.report()).rejects.toMatchObject({ reason: "no_overstay_now" });
});

test("the driver is told once, gets the code, pays by her own time, and the owner is paid a second time", async () => {
  const car = await parked(
    { ...hours("08:00", "10:00"), plate: "1-OLD-111" },
    { hourPrice: 1500, dayPrice: 9000 },
  );
  await onboard(context, car.owner.actor);
  at("13:00");
  await Promise.all([car.report(), car.report()]);
  expect((await titlesTo(car.email)).slice(1)).toEqual(["The owner says that your car is still there"]);
  expect(await revealAccessCode(context, car.driver)).toMatchObject({ code: "7391" });
  await expect(holdBooking(context, { spot: car.spot, ...hours("18:00", "20:00") })).rejects.toMatchObject({
    code: "spot_unavailable",
  });

  at("15:10");
  await car.left(car.owner);
  expect(await car.view()).toMatchObject({ state: "due", due: 6000 });
  await expect(car.left(car.driver, "15:30")).rejects.toMatchObject({ reason: "left_when" });
  await car.left(car.driver, "13:10");
  expect(await car.view()).toMatchObject({ due: 4500 });
  expect((await viewPass(context, car.driver)).accessCode).toEqual({ state: "none" });
  await holdBooking(context, { spot: car.spot, ...hours("18:00", "20:00") });
  const oldPrice = { ...(await car.about(car.driver)), expected_total: "60.00" };
  await expect(payOverstay(context, oldPrice)).rejects.toMatchObject({ code: "price_changed" });

  at("12:00", "2027-04-24");
  await runPayouts(context);
  expect(await booksOf(context, car)).toEqual({ stripe: 450, commission: 450 });
  await car.pay();
  await runPayouts(context);
  expect(await booksOf(context, car)).toEqual({ stripe: 1125, commission: 1125 });
  expect(await getReceipt(context, car.driver)).toMatchObject({
    price: { total: "30.00" },
    extraTime: 4500,
    net: 7500,
  });
  expect(await titlesTo(car.owner.actor.email)).toContain("The driver paid €45.00 for the extra time");
});

test.each([
  ["less than a quarter of an hour", hours("08:00", "10:00"), {}, "10:14", 0],
  ["an hour, without the minimum of a stay", hours("08:00", "10:00"), {}, "10:20", 250],
  ["the rest of a started hour", hours("08:00", "09:30"), {}, "10:00", 0],
  ["hours up to the day price", hours("08:00", "10:00"), {}, "18:00", 700],
  ["hours after a whole day", { from: "2027-04-21" }, {}, "02:00", 500],
  ["a day, where hours have no price", { from: "2027-04-21" }, { hourPrice: null }, "02:00", 1200],
  ["too little to charge", hours("01:00", "10:00"), { hourPrice: 45 }, "11:00", 0],
  ["a pattern's visit", { ...hours("08:00", "10:00"), weekdays: "th", to: "2027-04-29" }, {}, "12:00", 500],
])("the price of %s", async (_, order, listing, time, due) => {
  const car = await parked(order, listing);
  at(time);
  await car.report();
  await car.left(car.driver);
  expect(await car.view()).toMatchObject({ due, state: due ? "due" : "free" });
});

test("she extends past the grace while the report is open, up to the next driver, and owes nothing more", async () => {
  const car = await parked();
  const next = await paidBooking(context, { spot: car.spot, ...hours("16:00", "18:00") });
  at("14:30");
  await expect(quoteExtension(context, { ...car.driver, end_time: "16:00" })).rejects.toThrow("stay_ended");
  await car.report();
  expect(await viewExtensionOffer(context, car.driver)).toMatchObject({
    longest: { end_time: "16:00" },
    shortcuts: [{ count: 5 }, { count: 6 }],
  });
  await expect(quoteExtension(context, { ...car.driver, end_time: "17:00" })).rejects.toMatchObject({
    code: "spot_unavailable",
  });
  const { checkoutUrl } = await extendBooking(context, {
    ...car.driver,
    end_time: "16:00",
    expected_total: "7",
  });
  expect(await warningOf(next)).toMatchObject({ isCleared: false });
  await payAndSettle(context, checkoutUrl);
  expect(await car.view()).toMatchObject({ state: "free" });
  expect(await warningOf(next)).toMatchObject({ isCleared: true });
  await holdBooking(context, { spot: car.spot, ...hours("19:00", "21:00") });
});

test("what she paid for extra time goes back if she extends over it after all", async () => {
  const car = await parked();
  at("11:00");
  await car.report();
  await car.left(car.driver);
  await car.pay();
  const { checkoutUrl } = await extendBooking(context, {
    ...car.driver,
    end_time: "12:00",
    expected_total: "5",
  });
  await payAndSettle(context, checkoutUrl);
  expect(await refunded(car)).toEqual([250]);
});

test("a car that is still there after she paid is reported again, and only the rest is asked", async () => {
  const car = await parked();
  at("11:00");
  await car.report();
  await car.left(car.driver);
  await car.pay();
  at("12:00");
  await car.report();
  await car.left(car.owner);
  expect(await car.view()).toMatchObject({ due: 250 });
  await withdrawReport(context, await car.about(car.owner));
  expect(await car.view()).toMatchObject({ state: "free" });
  expect(await refunded(car)).toEqual([250]);
});

test("a report that nobody closes counts until the car was seen, with one reminder and then the truth", async () => {
  const car = await parked();
  at("11:00");
  await car.report();
  at("12:00");
  await car.report();
  await mailsTo(context, car.email);
  const sweepOn = async (days) => {
    for (const day of days) {
      at("12:00", day);
      await sweepOverstays(context);
      await mailsTo(context, car.email);
    }
  };
  await sweepOn(["2027-04-23", "2027-04-26", "2027-04-27", "2027-04-30", "2027-05-20"]);
  expect((await titlesTo(car.email)).slice(2)).toEqual([
    "Your extra time costs €5.00",
    "Reminder: Your extra time costs €5.00",
  ]);
  expect((await titlesTo(car.owner.actor.email)).at(-1)).toBe("The driver has not paid the €5.00");
  const unpaid = async () =>
    (await listProblems(context, { actor: finance })).alerts.filter(
      ({ reference }) => reference === car.reference,
    );
  expect(await unpaid()).toMatchObject([{ kind: "overstay_unpaid", details: { amount: 500 } }]);
  expect(await blockersOf(context, { email: car.email })).toEqual([{ kind: "overstay", count: 1 }]);
  await car.pay();
  expect(await unpaid()).toEqual([]);
  expect(await blockersOf(context, { email: car.email })).toEqual([]);
});

test("the owner cannot raise the price of a report that ran out", async () => {
  const car = await parked();
  at("11:00");
  await car.report();
  at("11:00", "2027-04-23");
  await sweepOverstays(context);
  await expect(car.left(car.owner, "23:00")).rejects.toMatchObject({ reason: "overstay_settled" });
  expect(await car.view(car.owner)).toMatchObject({ due: 250, can: { giveTime: false } });
});

test("a driver who cancels and stays is reported, and pays only beyond her own time", async () => {
  const car = await parked();
  at("08:40");
  await cancelBooking(context, car.driver);
  const next = await paidBooking(context, { spot: car.spot, ...hours("08:30", "12:00") });
  expect(await listJustEnded(context, car.owner)).toMatchObject([{ id: car.id }]);
  await car.report();
  expect(await warningOf(next)).toMatchObject({ isCleared: false });
  expect((await mailsTo(context, car.email)).at(-1).text).not.toMatch(/access code|can extend/);
  at("11:00");
  await car.left(car.driver);
  await car.pay();
  expect(await car.view()).toMatchObject({ state: "paid", title: expect.stringContaining("€2.50") });
  expect(await refunded(car)).toEqual([]);
});

test("a car that is there under its next booking cannot be reported", async () => {
  const car = await parked();
  await paidBooking(context, { spot: car.spot, email: car.email, ...hours("12:00", "14:00") });
  at("12:00");
  await expect(car.report()).rejects.toMatchObject({ reason: "no_overstay_now" });
  expect(await listJustEnded(context, car.owner)).toEqual([]);
});

test("under the first terms the driver is told and the space is kept, but nothing is charged", async () => {
  const car = await parked();
  await context.pool.query("update bookings set terms_version = '1' where id = $1", [car.id]);
  const next = await paidBooking(context, { spot: car.spot, ...hours("16:00", "18:00") });
  at("15:00");
  await car.report();
  expect((await mailsTo(context, car.email)).at(-1).text).toContain("terms that charge nothing");
  expect(await warningOf(next)).toBeDefined();
  await car.left(car.owner);
  expect(await car.view()).toMatchObject({ state: "free", due: 0 });
});

test("a cancellation by support ends the report and frees the space", async () => {
  const car = await parked();
  at("11:00");
  await car.report();
  await cancelWithFullRefund(context, { actor: await staff(context, "support"), booking_id: car.id });
  expect(await car.view()).toMatchObject({ state: "free" });
  await holdBooking(context, { spot: car.spot, ...hours("12:00", "14:00") });
});

test("after a monthly stay's last day she pays by link, and nothing is saved or renewed", async () => {
  const car = await parked({ monthly: true }, { monthPrice: 15000 });
  at("12:00");
  await stopMonthly(context, car.driver);
  await expect(car.report()).rejects.toMatchObject({ reason: "no_overstay_now" });
  at("03:00", "2027-05-22");
  await car.report();
  await car.left(car.driver);
  const url = await car.openPayment();
  expect(sessionAt(context, url).customer_creation).not.toBe("always");
  await payAndSettle(context, url);
  expect((await readPlan(context, await reload(context, car))).months).toMatchObject([{ amount: 15000 }]);
  expect(await getReceipt(context, { ...car.driver, month: thursday })).toMatchObject({
    extraTime: 750,
    net: 15750,
  });
});

describe("the next driver", () => {
  test("is warned with alternatives, and cancels for free although she saw the code", async () => {
    const car = await parked();
    await addSpot(context, { latitude: car.spot.latitude, longitude: car.spot.longitude });
    const next = await paidBooking(context, { spot: car.spot, ...hours("11:00", "13:00") });
    at("11:10");
    await revealAccessCode(context, next);
    await car.report();
    const { subject, text } = (await mailsTo(context, next.email)).at(-1);
    expect(subject).toContain("Another car is still in your space");
    expect(text).toMatch(/get €5\.00 back.*\/spots\//s);
    expect(text).not.toContain(car.reference);
    expect((await warningOf(next)).alternatives.spots.map(({ id }) => id)).not.toContain(car.spot.id);
    await cancelBooking(context, { pass: next.pass, expected_refund: "5.00" });
    expect(await refunded(next)).toEqual([500]);
    expect((await mailsTo(context, next.email)).map((mail) => mail.text).join()).not.toMatch(/no refund/i);
  });

  test("is told when the car has gone, and keeps her right for an hour", async () => {
    const car = await parked();
    const next = await paidBooking(context, { spot: car.spot, ...hours("10:00", "18:00") });
    at("10:10");
    await car.report();
    await car.left(car.driver);
    expect((await titlesTo(next.email)).at(-1)).toBe("Your space is free again");
    at("11:09");
    expect((await viewPass(context, next)).cancellation).toMatchObject({ free: true });
    at("11:10");
    const late = giveUpDay(context, { pass: next.pass, day: thursday, expected_refund: "12" });
    await expect(late).rejects.toMatchObject({ reason: "not_displaced" });
  });

  test("is not told that the car has gone when support ends the report", async () => {
    const ends = [
      (car) => car.decide({ verdict: "waive" }),
      async ({ id }) =>
        cancelWithFullRefund(context, { actor: await staff(context, "support"), booking_id: id }),
    ];
    for (const end of ends) {
      context.clock.set(testStart);
      const car = await parked();
      const next = await paidBooking(context, { spot: car.spot, ...hours("11:00", "13:00") });
      at("10:10");
      await car.report();
      await end(car);
      expect((await warningOf(next)).paragraphs[0]).toContain("Nobody has confirmed");
    }
  });

  test("is mailed about tomorrow while today's warning stands", async () => {
    const car = await parked();
    const pattern = { weekdays: "th,fr", to: "2027-04-23", ...hours("10:00", "23:00") };
    const next = await paidBooking(context, { spot: car.spot, ...pattern });
    const warnings = async () => (await titlesTo(next.email)).filter((title) => /Another car/.test(title));
    at("10:10");
    await car.report();
    expect(await warnings()).toHaveLength(1);
    at("22:10");
    await sweepOverstays(context);
    expect(await warnings()).toHaveLength(2);
  });

  test("is warned about a move only once it is hers", async () => {
    const car = await parked();
    const next = await paidBooking(context, {
      spot: car.spot,
      from: "2027-04-29",
      ...hours("11:00", "13:00"),
    });
    at("10:10");
    const stay = { from: thursday, ...hours("11:00", "14:00") };
    const { checkout_url } = await moveBooking(context, { pass: next.pass, ...stay, expected_total: "7.50" });
    await car.report();
    expect(await warningOf(next)).toBeUndefined();
    await payAndSettle(context, checkout_url);
    expect(await warningOf(next)).toMatchObject({ day: thursday, refund: 750 });
  });

  test("is only the one for whom no space is left, also if she was paying or comes much later", async () => {
    const car = await parked(hours("08:00", "10:00"), { spaces: 3 });
    const book = (...times) => paidBooking(context, { spot: car.spot, ...hours(...times) });
    const fits = [await book("09:00", "14:00"), await book("10:00", "14:00"), await book("14:00", "16:00")];
    const night = [await book("22:30", "24:00"), await book("22:45", "24:00"), await book("23:00", "24:00")];
    at("10:05");
    const paying = await holdBooking(context, { spot: car.spot, ...hours("11:00", "13:00") });
    await car.report();
    await payAndSettle(context, paying.checkout.checkout_url);
    const warned = async () =>
      Promise.all([...fits, paying, ...night].map(async (each) => !!(await warningOf(each))));
    expect(await warned()).toEqual([false, false, false, true, false, false, false]);
    at("11:05");
    await sweepOverstays(context);
    expect(await warned()).toEqual([false, false, false, true, false, false, true]);
  });

  test.each([
    ["a pattern", { weekdays: "th,fr", to: "2027-04-30", ...hours("11:00", "13:00") }, 500],
    ["a month", { weekdays: "th", monthly: true, ...hours("11:00", "13:00") }, 433],
  ])("of %s gives up that one day, once", async (_, order, refund) => {
    const car = await parked(hours("08:00", "10:00"), { monthPrice: 15000 });
    const next = await paidBooking(context, { spot: car.spot, ...order });
    at("11:10");
    await car.report();
    expect(await warningOf(next)).toMatchObject({ refund, isWholeStay: false });
    const giveUp = () =>
      giveUpDay(context, { pass: next.pass, day: thursday, expected_refund: toDecimal(refund) });
    await Promise.allSettled([giveUp(), giveUp()]);
    await sweepOverstays(context);
    expect(await refunded(next)).toEqual([refund]);
    expect(await reload(context, next)).toMatchObject({ status: "confirmed" });
    expect(await warningOf(next)).toBeUndefined();
  });
});

describe("a dispute", () => {
  /** €7 by the owner's time, and €2.50 by the driver's. */
  async function disagreed() {
    const car = await parked();
    at("14:00");
    await car.report();
    await car.left(car.owner);
    await car.left(car.driver, "11:00");
    return car;
  }

  test.each(["before", "after"])(
    "follows from being blocked in, reported %s the owner's tap",
    async (when) => {
      const car = await parked();
      at("12:00");
      const reports = [() => reportCannotLeave(context, car.driver), car.report];
      for (const report of when === "before" ? reports : reports.toReversed()) await report();
      await car.left(car.owner);
      expect(await car.view()).toMatchObject({ state: "disputed", due: 0 });
      await car.decide({ verdict: "uphold" });
      expect(await car.view()).toMatchObject({ state: "due", due: 500 });
    },
  );

  test("stops the collection, even of a payment that was under way", async () => {
    const car = await disagreed();
    const url = await car.openPayment();
    await car.dispute(car.driver);
    await expect(car.openPayment()).rejects.toMatchObject({ reason: "overstay_not_due" });
    await payAndSettle(context, url);
    expect(await refunded(car)).toEqual([250]);
    expect(
      await viewBooking(context, { actor: await staff(context, "support"), reference: car.reference }),
    ).toMatchObject({
      cases: [{ problem: "overstay", message: "It was not like that" }],
      overstays: [{ state: "disputed", claim: 700, price: 250 }],
    });
    const tooMuch = car.decide({ verdict: "lower", lowered_to: "7" });
    await expect(tooMuch).rejects.toMatchObject({ reason: "lowered_to" });
  });

  test.each([
    [{ verdict: "uphold" }, { overstay_uphold: 700, overstay_asked: 450 }, "the owner’s time counts"],
    [{ verdict: "lower", lowered_to: "4,00" }, { overstay_lower: 400, overstay_asked: 150 }, "a lower price"],
    [{ verdict: "waive" }, { overstay_waive: 0, guest_refunded: 250 }, "nothing is owed"],
  ])("ends with %o, and both hear it", async (decision, effects, words) => {
    const car = await disagreed();
    await car.pay();
    await car.dispute(car.owner);
    expect(amountsOf(await car.decide(decision))).toEqual(effects);
    expect((await car.view()).due).toBe(effects.overstay_asked ?? 0);
    expect(await refunded(car)).toEqual(effects.guest_refunded ? [250] : []);
    for (const email of [car.email, car.owner.actor.email]) {
      const texts = (await mailsTo(context, email)).map(({ text }) => text).join();
      expect(texts).toContain(words);
      expect(texts).not.toContain("INTERNAL");
    }
    expect((await alertsOf(context, car)).map(({ resolvedAt }) => !!resolvedAt)).toEqual([true]);
    await expect(car.dispute(car.driver)).rejects.toMatchObject({ reason: "overstay_settled" });
  });

  test("that is waived after a lost dispute refunds the extra time if the appeal is won", async () => {
    const { sandbox } = context;
    const car = await disagreed();
    await car.pay();
    const dispute = sandbox.openDispute(sandbox.charges().at(-1).id);
    sandbox.closeDispute(dispute.id, "lost");
    await deliverWebhooks(context);
    await car.decide({ verdict: "waive" });
    expect(await refunded(car)).toEqual([]);
    sandbox.appealDispute(dispute.id);
    sandbox.closeDispute(dispute.id, "won");
    await deliverWebhooks(context);
    expect(await refunded(car)).toEqual([250]);
  });
});
