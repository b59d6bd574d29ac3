import { eq } from "drizzle-orm";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cancelBooking } from "@/lib/bookings/changes/cancel-booking";
import { dropChange } from "@/lib/bookings/changes/change-stay";
import { dropDay } from "@/lib/bookings/changes/drop-days";
import { extendBooking } from "@/lib/bookings/changes/extend-booking";
import { viewExtensionOffer } from "@/lib/bookings/changes/extension-room";
import { moveBooking, quoteMove } from "@/lib/bookings/changes/move-booking";
import { viewMoveCalendar } from "@/lib/bookings/changes/move-calendar";
import { sweepPayments } from "@/lib/bookings/checkout/settle-payment";
import { sendReminders } from "@/lib/bookings/mail/send-reminders";
import { readMoney } from "@/lib/bookings/money/read-money";
import { getCalendarFile } from "@/lib/bookings/pass/calendar-file";
import { getReceipt } from "@/lib/bookings/pass/get-receipt";
import { revealAccessCode } from "@/lib/bookings/pass/reveal-access-code";
import { viewPass } from "@/lib/bookings/pass/view-pass";
import { addDays } from "@/lib/core/brussels-time";
import { toDecimal, totalOf } from "@/lib/core/money";
import { parseStay } from "@/lib/core/parse-stay";
import { priceStay } from "@/lib/core/price-stay";
import { periodOf, periodsOf, wholeDays } from "@/lib/core/stay";
import { spots } from "@/lib/listings/tables";
import { payments } from "@/lib/payments/tables";
import { readPosition } from "@/lib/payouts/read-position";
import { refund } from "../payouts/support";
import { deliverWebhooks, paidBooking, payAndSettle, reload, thursday } from "../support/bookings";
import { runJobs } from "../support/jobs";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { booksOf, comeBack, freeSpaces, mailsTo, refundsOf, stripeRefundsOf, subjectsTo } from "./support";

const context = sandboxContext({ skipSmtp: true });

const [tuesday, friday, saturday, monday] = [-2, 1, 2, 4].map((days) => addDays(thursday, days));
const weekend = { from: friday, to: saturday };
const pattern = { from: "2027-05-03", to: "2027-05-16", weekdays: "tu,we,th" };

const book = async (columns = {}, stay = {}) =>
  paidBooking(context, { spot: await addSpot(context, columns), ...stay });
const move = ({ pass }, stay, expected_total) => moveBooking(context, { pass, ...stay, expected_total });
const quote = ({ pass }, stay) => quoteMove(context, { pass, ...stay });
const stayOf = async (booking) => (await reload(context, booking)).stay;
const changeSpot = ({ spot }, columns) => context.db.update(spots).set(columns).where(eq(spots.id, spot.id));
const free = ({ spot }, ...days) => Promise.all(days.map((day) => freeSpaces(context, spot, day)));

/** Stripe stays silent until the hold has lapsed, so that the page can still be paid afterwards. */
async function letLapse() {
  const { readSession } = context.stripe;
  context.stripe.readSession = () => Promise.reject(new Error("Stripe is down"));
  const paidMeanwhile = context.clock.now();
  context.clock.advance({ minutes: 36 });
  await sweepPayments(context).finally(() => Object.assign(context.stripe, { readSession }));
  return paidMeanwhile;
}

describe("a move", () => {
  test("at the same price is made at once and once, and tells both people", async () => {
    const booking = await book({ ownerEmail: "moved-owner@example.com" });
    const answers = await Promise.all([1, 2].map(() => move(booking, { from: friday }, "12.00")));
    expect(answers).toMatchObject(Array(2).fill({ status: "confirmed", from: friday, refund: "0.00" }));
    expect(await free(booking, thursday, friday)).toEqual([1, 0]);
    const [, ...mails] = await mailsTo(context, booking.email);
    expect(mails).toHaveLength(1);
    expect(mails[0].text).toMatch(/to: Fri 23 April.*replaces: Thu 22 April.*nothing extra/s);
    expect((await mailsTo(context, "moved-owner@example.com")).at(-1).text).toMatch(/23 avril.*22 avril/s);
    const { shares } = await readPosition(context, booking.ownerId);
    expect(shares).toMatchObject([{ amount: 1020, endsAt: periodOf(wholeDays(friday)).end }]);

    context.clock.advance({ days: 3 });
    expect(await move(booking, { from: friday }, "12.00")).toMatchObject({ from: friday });
  });

  test("to a cheaper stay refunds the difference once", async () => {
    const booking = await book({}, { to: saturday });
    await expect(move(booking, { from: friday }, "24.00")).rejects.toThrow("price_changed.total");
    for (const _ of [1, 2])
      expect(await move(booking, { from: friday }, "12.00")).toMatchObject({
        total: "12.00",
        refund: "24.00",
      });
    await runJobs(context);
    expect(stripeRefundsOf(context, booking)).toMatchObject([{ amount: 2400 }]);
    expect(await booksOf(context, booking)).toEqual({ stripe: 1200, owed_to_owners: 1020, commission: 180 });
    expect(await getReceipt(context, booking)).toMatchObject({ price: { total: "12.00" }, net: 1200 });
  });

  test("to a dearer stay holds the new time until it is paid, and only then lets go of the old", async () => {
    const booking = await book();
    const [first, second] = await Promise.all([1, 2].map(() => move(booking, weekend, "24.00")));
    expect(first).toMatchObject({ ...weekend, total: "24.00", amount_due: "12.00" });
    expect(second).toEqual(first);
    expect(await free(booking, thursday, friday, saturday)).toEqual([0, 0, 0]);
    expect(await viewPass(context, booking)).toMatchObject({
      stay: { from: thursday },
      pendingChange: { kind: "move", amount: 1200, expectedTotal: 2400 },
    });
    await payAndSettle(context, first.checkout_url);
    expect(await comeBack(context, first.checkout_url)).toMatchObject({ state: "paid", kind: "move" });
    expect(await free(booking, thursday, friday, saturday)).toEqual([1, 0, 0]);
    expect(await move(booking, weekend, "24.00")).toMatchObject({ ...weekend, total: "24.00" });
    expect(await cancelBooking(context, booking)).toMatchObject({ refund: "24.00" });
  });

  test.each([
    ["she backs out", async (booking) => expect(await dropChange(context, booking)).toBe("unmoved")],
    ["she asks for the stay that she has", (booking) => move(booking, { from: thursday }, "12.00")],
    [
      "the hold runs out",
      () => {
        context.clock.advance({ minutes: 31 });
        return sweepPayments(context);
      },
    ],
  ])("gives the new time back when %s", async (_, end) => {
    const booking = await book();
    await move(booking, weekend, "24.00");
    await end(booking);
    expect(await free(booking, thursday, friday, saturday)).toEqual([0, 1, 1]);
  });

  test.each([
    ["later", { from: monday, to: addDays(monday, 1) }],
    ["earlier", { from: tuesday, to: addDays(tuesday, 1) }],
  ])("that awaits payment for %s days leaves the room to extend as it is", async (_, stay) => {
    const booking = await book();
    await paidBooking(context, { spot: booking.spot, from: saturday });
    await move(booking, stay, "24.00");
    expect(await viewExtensionOffer(context, booking)).toMatchObject({ longest: { to: friday } });
  });

  test("is priced at the booked rates, with today's date prices for new days only", async () => {
    const booking = await book();
    await changeSpot(booking, { dayPrice: 9900, datePrices: [{ from: thursday, to: friday, price: 2500 }] });
    expect(await quote(booking, { from: thursday, to: saturday })).toMatchObject({ total: 4900, due: 3700 });
  });

  test("waives what Stripe cannot charge, but never twice", async () => {
    const datePrices = [friday, saturday].map((day, index) => ({
      from: day,
      to: day,
      price: 1230 + 30 * index,
    }));
    const booking = await book({ datePrices });
    expect(await quote(booking, { from: friday })).toMatchObject({ due: 0, waived: 30 });
    await move(booking, { from: friday }, "12.30");
    expect(await quote(booking, { from: saturday })).toMatchObject({ due: 60, waived: 0 });
    expect(await quote(booking, { from: thursday })).toMatchObject({ due: 0, refund: 0 });
  });

  test("gives nothing back twice after a refund by staff, and takes nothing of it away", async () => {
    const booking = await book({}, { to: friday });
    await refund(context, booking, 2000);
    expect(await quote(booking, { from: monday })).toMatchObject({ refund: 400, refundedBefore: 800 });
    await expect(move(booking, { from: monday, expected_refund: "12.00" }, "12.00")).rejects.toThrow(
      "price_changed.move_refund",
    );
    await move(booking, { from: monday }, "12.00");
    expect(await quote(booking, weekend)).toMatchObject({ total: 2400, due: 400 });
  });

  test("refunds after the verdict while the payment is disputed", async () => {
    const booking = await book({}, { to: friday });
    context.sandbox.openDispute(booking.checkout.checkout_url);
    await deliverWebhooks(context);
    expect(await quote(booking, { from: monday })).toMatchObject({ refund: 1200, afterDispute: 1200 });
    await move(booking, { from: monday }, "12.00");
    expect(await readMoney(context.db, booking)).toMatchObject({ afterDispute: 1200 });
  });

  test("to a cheaper stay after a lost dispute refunds once if the appeal is won", async () => {
    const { sandbox } = context;
    const booking = await book({}, { from: thursday, to: saturday });
    const dispute = sandbox.openDispute(booking.checkout.checkout_url);
    sandbox.closeDispute(dispute.id, "lost");
    await deliverWebhooks(context);
    await move(booking, { from: thursday, to: friday }, "24.00");
    await move(booking, { from: monday }, "12.00");
    expect(await refundsOf(context, booking)).toEqual([]);

    sandbox.appealDispute(dispute.id);
    sandbox.closeDispute(dispute.id, "won");
    await deliverWebhooks(context);
    await move(booking, { from: friday }, "12.00");
    await runJobs(context);
    expect(stripeRefundsOf(context, booking)).toMatchObject([{ amount: 2400, status: "succeeded" }]);
    expect(await booksOf(context, booking)).toEqual({ stripe: 1200, owed_to_owners: 1020, commission: 180 });
    expect(await getReceipt(context, booking)).toMatchObject({ price: { total: "12.00" }, net: 1200 });
  });

  test("whose refund a won appeal brings does not let an unpaid extension keep its old bill", async () => {
    const { sandbox } = context;
    const booking = await book({}, { to: saturday });
    const dispute = sandbox.openDispute(booking.checkout.checkout_url);
    sandbox.closeDispute(dispute.id, "lost");
    await deliverWebhooks(context);
    await move(booking, { from: monday }, "12.00");
    const longer = { ...booking, to: addDays(monday, 3), expected_total: "12.00" };
    const { checkoutUrl } = await extendBooking(context, longer);
    sandbox.appealDispute(dispute.id);
    sandbox.closeDispute(dispute.id, "won");
    await deliverWebhooks(context);
    await payAndSettle(context, checkoutUrl);
    await runJobs(context);
    expect(await stayOf(booking)).toMatchObject({ to: monday });
    expect(await booksOf(context, booking)).toEqual({ stripe: 1200, owed_to_owners: 1020, commission: 180 });
  });

  test("to today needs the spot only from now on", async () => {
    context.clock.set("2027-04-19T08:05:00Z");
    const booking = await book();
    await paidBooking(context, { spot: booking.spot, from: tuesday, start_time: "07:00", end_time: "09:00" });
    context.clock.advance({ days: 1 });
    expect(await move(booking, { from: "today" }, "12.00")).toMatchObject({ from: tuesday });
    const { checkoutUrl } = await extendBooking(context, {
      ...booking,
      to: thursday,
      expected_total: "24.00",
    });
    await payAndSettle(context, checkoutUrl);
    expect(await stayOf(booking)).toMatchObject({ from: tuesday, to: thursday });
  });

  test("brings a reminder for the new start", async () => {
    const booking = await book();
    for (const day of ["2027-04-21", "2027-04-25"]) {
      context.clock.set(`${day}T08:00:00Z`);
      for (const _ of [1, 2]) await sendReminders(context);
      await runJobs(context);
      await move(booking, { from: monday }, "12.00");
    }
    const reminders = (await subjectsTo(context, booking.email)).filter((each) =>
      each.startsWith("Reminder"),
    );
    expect(reminders).toEqual([expect.stringContaining("22 April"), expect.stringContaining("26 April")]);
  });

  test("of a pattern takes its old days out of her calendar, and can bring back a dropped one", async () => {
    const booking = await book({}, pattern);
    const drop = () => dropDay(context, { ...booking, day: "2027-05-04", expected_refund: "12.00" });
    await drop();
    await move(booking, { ...pattern, weekdays: "mo,tu" }, "48.00");
    await drop();
    expect(await getReceipt(context, booking)).toMatchObject({
      items: ["booked", "dropped", "moved", "dropped"].map((kind) => ({ kind })),
      net: 3600,
    });
    await move(booking, { from: friday }, "12.00");
    const { content } = await getCalendarFile(context, booking);
    expect(content.match(/STATUS:\w+/g)).toEqual(["STATUS:CONFIRMED", ...Array(8).fill("STATUS:CANCELLED")]);
  });
});

describe("a move is refused", () => {
  const hours = (start_time, end_time, from = thursday) => ({ from, start_time, end_time });

  test.each([
    ["spot_unavailable.move_taken", { openingHours: "Mo-Fr 00:00-24:00" }, { from: saturday }],
    ["spot_unavailable.move_notice", { noticeMinutes: 1440 }, { from: "tomorrow" }],
    ["spot_unavailable.no_move", { status: "paused" }, { from: friday }],
    ["spot_unavailable.no_move", { status: "suspended" }, { from: friday }],
    ["spot_unavailable.no_move", { street: "Meir", postcode: "2000", city: "Antwerpen" }, { from: friday }],
    ["invalid_input.move_to_monthly", {}, { from: friday, monthly: true }],
    ["start_in_past", {}, { from: "2027-04-01" }],
    ["period_too_long", {}, { from: friday, to: "2027-08-01" }],
    ["invalid_time.too_short", {}, hours("10:00", "10:30")],
  ])("with %s", async (error, { openingHours, ...columns }, stay) => {
    const booking = await book({ openingHours });
    await changeSpot(booking, { spaces: 1, ...columns });
    await expect(move(booking, stay, "12.00")).rejects.toThrow(error);
    expect(await stayOf(booking)).toEqual(booking.stay);
  });

  test("where another car is, but not in her own time, which needs no notice either", async () => {
    const booking = await book({}, hours("09:00", "12:00"));
    await paidBooking(context, { spot: booking.spot, ...hours("14:00", "16:00") });
    await changeSpot(booking, { noticeMinutes: 2880 });
    await expect(quote(booking, hours("11:00", "14:15"))).rejects.toThrow("move_taken");
    await expect(quote(booking, hours("08:00", "11:00"))).rejects.toThrow("move_notice");
    await move(booking, hours("11:00", "14:00"), "12.00");

    const stay = { ...hours("13:00", "15:00"), to: thursday };
    const { days, sameFrom } = await viewMoveCalendar(context, { ...booking, stay });
    expect(days.find(({ day }) => day === thursday).hours.map(({ end }) => end)).toEqual(["14:00", "24:00"]);
    expect([sameFrom[thursday], sameFrom[friday]]).toEqual([
      undefined,
      { ...stay, from: friday, to: friday },
    ]);
  });

  test("beyond the time in which her first payment can go back", async () => {
    const booking = await book({}, { from: "2027-09-01" });
    context.clock.advance({ days: 30 });
    await expect(quote(booking, { from: "2027-10-13" })).rejects.toThrow("too_far_ahead.move");
    expect(await quote(booking, { from: "2027-10-12" })).toMatchObject({ due: 0 });
  });

  test("for the token, a monthly stay, and once cancelling is no longer free", async () => {
    const booking = await book();
    await expect(move({ pass: booking.token }, { from: friday }, "12.00")).rejects.toThrow("not_found");
    const monthly = await book({ monthPrice: 15000 }, { monthly: true });
    await expect(move(monthly, { from: friday }, "12.00")).rejects.toThrow("move_monthly");
    context.clock.set(booking.startsAt);
    await expect(move(booking, { from: friday }, "12.00")).rejects.toThrow("move_too_late");
  });
});

describe("money for a move", () => {
  /** She pays, and Oprit hears of it only after `meanwhile`. */
  async function payUnheard(booking, stay, total, meanwhile) {
    const { checkout_url } = await move(booking, stay, total);
    context.sandbox.pay(checkout_url);
    await meanwhile();
    await deliverWebhooks(context);
    return (await comeBack(context, checkout_url)).state;
  }

  test("that comes late moves her if the time is still free", async () => {
    const booking = await book();
    expect(await payUnheard(booking, weekend, "24.00", letLapse)).toBe("paid");
    expect(await free(booking, thursday, friday)).toEqual([1, 0]);
  });

  test.each([
    ["the old stay has begun", (booking) => context.clock.set(booking.startsAt)],
    ["she was shown the code", (booking) => revealAccessCode(context, booking)],
    ["the time was sold", ({ spot }) => letLapse().then(() => paidBooking(context, { spot, from: friday }))],
    [
      "she has moved elsewhere",
      (booking) =>
        letLapse().then(() =>
          move(booking, { from: thursday, start_time: "08:00", end_time: "20:00" }, "12.00"),
        ),
    ],
  ])("goes back if %s meanwhile", async (_, meanwhile) => {
    context.clock.set("2027-04-21T08:00:00Z");
    const booking = await book();
    expect(await payUnheard(booking, weekend, "24.00", () => meanwhile(booking))).toBe("refunded");
    expect(await reload(context, booking)).toMatchObject({ stay: { from: thursday }, total: 1200 });
    expect(await free(booking, saturday)).toEqual([1]);
    expect(await refundsOf(context, booking)).toMatchObject([{ amount: 1200, reason: "late_payment" }]);
    expect(await subjectsTo(context, booking.email)).toContain("We are refunding €12.00: not moved");
  });

  test("goes back if she has dropped a day meanwhile", async () => {
    const booking = await book({}, pattern);
    const drop = () => dropDay(context, { ...booking, day: "2027-05-04", expected_refund: "12.00" });
    expect(await payUnheard(booking, { ...pattern, weekdays: "mo,tu,we,th" }, "96.00", drop)).toBe(
      "refunded",
    );
  });

  test("is asked for only until the old stay begins", async () => {
    context.clock.set("2027-04-21T21:50:00Z");
    const booking = await book();
    expect(await move(booking, weekend, "24.00")).toMatchObject({
      expires_at: booking.startsAt.toISOString(),
    });
  });

  test("is not undone by late money for an extension", async () => {
    const booking = await book();
    const { checkoutUrl } = await extendBooking(context, { ...booking, to: friday, expected_total: "12.00" });
    context.sandbox.pay(checkoutUrl);
    await letLapse();
    await move(booking, { from: "tomorrow" }, "12.00");
    expect(await comeBack(context, checkoutUrl)).toMatchObject({ state: "refunded" });
  });
});

test("after any moves she has paid exactly the last stay's price, and occupies exactly it", async () => {
  const rates = { dayPrice: 1200, hourPrice: 250, weekendPrice: 900, weekPrice: 6000 };
  const anyStay = fc
    .record({
      start: fc.nat(12),
      length: fc.nat(9),
      times: fc.constantFrom([], ["08:00", "10:00"], ["09:30", "18:00"]),
      weekdays: fc.constantFrom(undefined, undefined, "mo,we", "tu,we,th,sa"),
    })
    .map(({ start, length, times: [start_time, end_time], weekdays }) => ({
      from: addDays(thursday, start),
      to: addDays(thursday, start + length + (weekdays ? 6 : 0)),
      ...{ start_time, end_time, weekdays },
    }));
  const steps = fc.array(fc.tuple(anyStay, fc.constantFrom("pays", "pays", "leaves")), {
    minLength: 2,
    maxLength: 5,
  });

  await fc.assert(
    fc.asyncProperty(steps, async (moves) => {
      const booking = await book(rates);
      let last = booking.stay;
      for (const [asked, she] of moves) {
        const stay = parseStay(asked, context.clock.now());
        const { checkout_url } = await move(booking, asked, toDecimal(priceStay(rates, stay).total));
        if (checkout_url && she === "leaves") continue;
        if (checkout_url) await payAndSettle(context, checkout_url);
        last = stay;
      }
      await dropChange(context, booking);
      const charged = await context.db.select().from(payments).where(eq(payments.bookingId, booking.id));
      const paid = charged.reduce((sum, { received }) => sum + received, 0);
      const { total } = priceStay(rates, last);
      expect(paid - totalOf(await refundsOf(context, booking))).toBe(total);
      const { owed_to_owners, commission } = await booksOf(context, booking);
      expect(owed_to_owners + commission).toBe(total);
      const { rows } = await context.pool.query(
        "select lower(part) as start, upper(part) as end from unnest((select range_agg(during) from occupancies where booking_id = $1)) as part",
        [booking.id],
      );
      const lengthOf = (periods) => periods.reduce((sum, { start, end }) => sum + (end - start), 0);
      const covers = (period) => rows.some(({ start, end }) => start <= period.start && period.end <= end);
      expect([periodsOf(last).every(covers), lengthOf(rows)]).toEqual([true, lengthOf(periodsOf(last))]);
    }),
    { seed: 16, numRuns: 6 },
  );
});
