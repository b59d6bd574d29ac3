import { eq } from "drizzle-orm";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { cancelBooking } from "@/lib/bookings/changes/cancel-booking";
import { cancelDays, dropDay, quoteDrop, quoteOwnerDrop } from "@/lib/bookings/changes/drop-days";
import { extendBooking, quoteExtension } from "@/lib/bookings/changes/extend-booking";
import { readMoney } from "@/lib/bookings/money/read-money";
import { getReceipt } from "@/lib/bookings/pass/get-receipt";
import { bookings } from "@/lib/bookings/tables";
import { toDecimal, totalOf } from "@/lib/core/money";
import * as prices from "@/lib/core/price-stay";
import { daysOf, withoutDays } from "@/lib/core/stay";
import { spots } from "@/lib/listings/tables";
import { listPaidOrders } from "@/lib/payments/orders";
import * as refundable from "@/lib/payments/refundable";
import { cancelPatternDays } from "@/lib/staff/support/cancel-days";
import { refund } from "../payouts/support";
import { deliverWebhooks, paidBooking, payAndSettle, reload } from "../support/bookings";
import { engines } from "../support/database";
import { runJobs } from "../support/jobs";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { booksOf, freeSpaces, mailsTo, ownerOf, refundsOf, stripeRefundsOf, support } from "./support";

const context = sandboxContext({ skipSmtp: true });

const days = ["2027-05-04", "2027-05-05", "2027-05-06", "2027-05-11", "2027-05-12", "2027-05-13"];

/** Tuesday to Thursday for two weeks: €72. */
const commuter = async (rates = {}, stay = {}) =>
  paidBooking(context, {
    spot: await addSpot(context, rates),
    from: "2027-05-03",
    to: "2027-05-16",
    weekdays: "tu,we,th",
    start_time: "08:00",
    end_time: "18:00",
    ...stay,
  });

const sixDayWeek = () => commuter({ weekPrice: 6000 }, { to: "2027-05-09", weekdays: "mo,tu,we,th,fr,sa" });

const drop = (booking, day, expected_refund = "0") =>
  dropDay(context, { pass: booking.pass, day, expected_refund });

describe("dropping a day", () => {
  test("frees it and refunds it once, however often she taps", async () => {
    const booking = await commuter();
    expect(await quoteDrop(context, { ...booking, day: days[0] })).toMatchObject({ refund: 1200 });
    const taps = await Promise.all([1, 2].map(() => drop(booking, days[0], "12.00")));
    expect(taps).toEqual(Array(2).fill({ state: "dropped", refund: 1200 }));
    await runJobs(context);
    expect(stripeRefundsOf(context, booking)).toMatchObject([{ amount: 1200 }]);
    expect(await freeSpaces(context, booking.spot, days[0])).toBe(1);
    expect(await freeSpaces(context, booking.spot, days[1])).toBe(0);
    expect(await reload(context, booking)).toMatchObject({
      total: 6000,
      startsAt: new Date("2027-05-05T06:00Z"),
    });
    expect(await booksOf(context, booking)).toEqual({ stripe: 6000, owed_to_owners: 5100, commission: 900 });
  });

  test("gives nothing under a week price, which she is told first", async () => {
    const booking = await sixDayWeek();
    await expect(drop(booking, days[0], "12.00")).rejects.toThrow("price_changed");
    expect(await drop(booking, days[0])).toEqual({ state: "dropped", refund: 0 });
    expect(await drop(booking, days[1])).toEqual({ state: "dropped", refund: 1200 });
  });

  test("is a cancellation if it is the only one left", async () => {
    const booking = await commuter();
    expect(await drop(booking, days.slice(1).join())).toEqual({ state: "dropped", refund: 6000 });
    for (const _ of [1, 2])
      expect(await drop(booking, days[0], "12.00")).toEqual({ state: "cancelled", refund: 1200 });
    await runJobs(context);
    expect(await booksOf(context, booking)).toEqual({});
  });

  test("is refused once it has begun, for a day whose code she saw, and for another's day", async () => {
    const booking = await commuter();
    await context.db
      .update(bookings)
      .set({ codeShownAt: new Date("2027-05-03T12:00Z") })
      .where(eq(bookings.id, booking.id));
    await expect(drop(booking, days[0])).rejects.toThrow("drop_code_shown");
    await expect(drop(booking, "2027-05-07")).rejects.toThrow("drop_other_day");
    await expect(drop(booking, "soon")).rejects.toThrow("invalid_input");
    await expect(drop(await paidBooking(context), "2027-04-22")).rejects.toThrow("drop_single");
    context.clock.set("2027-05-05T06:00:00Z");
    await expect(drop(booking, days[1])).rejects.toThrow("drop_too_late");
    expect(await drop(booking, days.slice(2))).toEqual({ state: "dropped", refund: 4800 });
  });

  test("is what cancelling does with the rest of a pattern that has begun", async () => {
    const booking = await commuter();
    context.clock.set("2027-05-05T10:00:00Z");
    const cancel = (expected_refund) => cancelBooking(context, { pass: booking.pass, expected_refund });
    await expect(cancel("60.00")).rejects.toThrow("price_changed");
    for (const _ of [1, 2])
      expect(await cancel("48.00")).toMatchObject({ status: "cancelled", total: "24.00", refund: "48.00" });
    const mails = await mailsTo(context, booking.email);
    expect(mails.find(({ subject }) => /cancel/i.test(subject)).text).toContain("€48");
    expect(await booksOf(context, booking)).toEqual({ stripe: 2400, owed_to_owners: 2040, commission: 360 });
    expect(await freeSpaces(context, booking.spot, days[2])).toBe(1);
  });

  test("gives no more than staff have left", async () => {
    const booking = await commuter();
    await refund(context, booking, 6700);
    expect(await drop(booking, days[0])).toEqual({ state: "dropped", refund: 500 });
    expect((await listPaidOrders(context.db, booking.id)).at(-1)).toMatchObject({
      total: -500,
      commission: -75,
    });
  });

  test.each([
    ["won", { stripe: 6000, owed_to_owners: 5100, commission: 900 }],
    ["lost", {}],
  ])("during a dispute waits for the verdict: %s", async (verdict, books) => {
    const booking = await commuter();
    const dispute = context.sandbox.openDispute(booking.checkout.checkout_url);
    await deliverWebhooks(context);
    expect(await quoteDrop(context, { ...booking, day: days[0] })).toMatchObject({
      refund: 1200,
      afterDispute: 1200,
    });
    await drop(booking, days[0], "12.00");
    expect(await readMoney(context.db, booking)).toMatchObject({ afterDispute: 1200, pending: 0 });
    context.sandbox.closeDispute(dispute.id, verdict);
    await deliverWebhooks(context);
    await runJobs(context);
    expect(await booksOf(context, booking)).toEqual(books);
  });

  // The embedded database has one backend, so nothing can come between.
  test.runIf(engines.includes("postgres")).each([
    ["owner", async (request) => (await quoteOwnerDrop(context, request)).refund],
    [
      "staff",
      async ({ day }, { reference }) =>
        (
          await cancelPatternDays.preview(context, {
            actor: support,
            reference,
            days: [day],
            reason: "Works",
          })
        ).amount,
    ],
  ])("is previewed for %s as things stood, though all is refunded meanwhile", async (who, preview) => {
    const booking = await commuter();
    const { listRefundable } = refundable;
    let readsLeft = who === "owner" ? 1 : 2;
    const spy = vi.spyOn(refundable, "listRefundable").mockImplementation(async (...asked) => {
      const listed = await listRefundable(...asked);
      if (--readsLeft === 0) await refund(context, booking, 7200);
      return listed;
    });
    onTestFinished(() => spy.mockRestore());
    expect(await preview({ actor: ownerOf(booking), booking_id: booking.id, day: days[0] }, booking)).toBe(
      1200,
    );
    expect(await refundable.readRefundable(context.db, booking.id)).toBe(0);
  });

  test("by the owner gives at least that day's part, also under a week price", async () => {
    const booking = await sixDayWeek();
    const request = { actor: ownerOf(booking), booking_id: booking.id, day: days[0] };
    expect(await quoteOwnerDrop(context, request)).toMatchObject({ refund: 1000, share: 850 });
    await expect(cancelDays(context, { ...request, actor: ownerOf({ ownerId: "other" }) })).rejects.toThrow(
      "not_found",
    );
    await expect(cancelDays(context, { ...request, expected_refund: "9.00" })).rejects.toThrow(
      "price_changed",
    );
    await cancelDays(context, { ...request, expected_refund: "10.00" });
    expect(await drop(booking, days[1])).toEqual({ state: "dropped", refund: 1200 });
  });

  test("in any order refunds exactly the difference, and leaves the right share and commission", async () => {
    const cents = (min, max) => fc.integer({ min, max });
    const rates = fc.record({
      dayPrice: cents(101, 1999),
      weekPrice: fc.option(cents(300, 4000)),
      event: cents(100, 3000),
    });
    const dropped = fc.shuffledSubarray(days, { minLength: 1, maxLength: 5 });
    await fc.assert(
      fc.asyncProperty(rates, dropped, async ({ event, ...someRates }, order) => {
        const booking = await commuter({
          ...someRates,
          datePrices: [{ from: days[4], to: days[4], price: event }],
        });
        await context.db
          .update(spots)
          .set({ dayPrice: 5000, datePrices: null })
          .where(eq(spots.id, booking.spot.id));
        for (const day of order) {
          const shown = await quoteDrop(context, { ...booking, day });
          expect((await drop(booking, day, toDecimal(shown.refund))).refund).toBe(shown.refund);
        }
        const { total } = prices.priceStay(booking.rates, withoutDays(booking.stay, order));
        const now = await reload(context, booking);
        expect([now.total, daysOf(now.stay).length]).toEqual([total, days.length - order.length]);
        expect(totalOf(await refundsOf(context, booking))).toBe(booking.total - total);
        const { commission, owed_to_owners } = await booksOf(context, booking);
        expect(commission + owed_to_owners).toBe(total);
        expect(commission).toBe(Math.round((booking.payment.order.commission * total) / booking.total));
        const orders = await listPaidOrders(context.db, booking.id);
        expect(orders.reduce((sum, each) => sum + each.commission, 0)).toBe(commission);
      }),
      { seed: 15, numRuns: 8 },
    );
  });
});

describe("an extension", () => {
  async function extend(booking, to) {
    const { amount } = await quoteExtension(context, { ...booking, to });
    const { checkoutUrl } = await extendBooking(context, {
      ...booking,
      to,
      expected_total: toDecimal(amount),
    });
    if (checkoutUrl) await payAndSettle(context, checkoutUrl);
    return amount;
  }

  test.each([800, 2000])(
    "of a day sold for %i by an earlier rule charges only the added days",
    async (unitPrice) => {
      const lines = [{ kind: "day", days: ["2027-04-22"], quantity: 1, unitPrice }];
      const rule = vi
        .spyOn(prices, "priceStay")
        .mockReturnValue({ total: unitPrice, averagePerDay: unitPrice, lines });
      const booking = await paidBooking(context).finally(() => rule.mockRestore());
      expect([await extend(booking, "2027-04-23"), await extend(booking, "2027-04-24")]).toEqual([
        1200, 1200,
      ]);
      expect(await getReceipt(context, booking)).toMatchObject({
        price: { total: toDecimal(unitPrice + 2400) },
        asSold: unitPrice - 1200,
      });
    },
  );

  test("keeps the date prices of her days, and takes the present ones for added days", async () => {
    const all = (price) => [{ from: "2027-04-22", to: "2027-04-30", price }];
    const booking = await paidBooking(context, { spot: await addSpot(context, { datePrices: all(2500) }) });
    const list = (datePrices) =>
      context.db.update(spots).set({ datePrices }).where(eq(spots.id, booking.spot.id));
    await list(null);
    expect(await extend(booking, "2027-04-23")).toBe(1200);
    await list(all(4000));
    expect(await extend(booking, "2027-04-24")).toBe(4000);
    expect(await getReceipt(context, booking)).toMatchObject({ price: { total: "77.00" }, net: 7700 });
  });

  test("of a pattern or a monthly stay is refused", async () => {
    const monthly = await paidBooking(context, {
      spot: await addSpot(context, { monthPrice: 15000 }),
      monthly: true,
    });
    await expect(extend(await commuter(), "2027-05-20")).rejects.toThrow("extend_pattern");
    await expect(
      extendBooking(context, { ...monthly, to: "2027-06-30", expected_total: "0" }),
    ).rejects.toThrow("extend_monthly");
  });
});
