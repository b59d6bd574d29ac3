import { eq } from "drizzle-orm";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cancelBooking, cancelWithFullRefund } from "@/lib/bookings/changes/cancel-booking";
import { changePlate } from "@/lib/bookings/changes/change-plate";
import { dropChange } from "@/lib/bookings/changes/change-stay";
import { extendBooking, quoteExtension } from "@/lib/bookings/changes/extend-booking";
import { viewExtensionOffer } from "@/lib/bookings/changes/extension-room";
import { sweepPayments } from "@/lib/bookings/checkout/settle-payment";
import { findKnownDriver } from "@/lib/bookings/known-driver";
import { refundBooking } from "@/lib/bookings/money/refund-booking";
import { getReceipt } from "@/lib/bookings/pass/get-receipt";
import { revealAccessCode } from "@/lib/bookings/pass/reveal-access-code";
import { viewPass } from "@/lib/bookings/pass/view-pass";
import { normalisePlate } from "@/lib/bookings/plate";
import { bookings } from "@/lib/bookings/tables";
import { addDays } from "@/lib/core/brussels-time";
import { driverKeyName } from "@/lib/core/links";
import { periodOf, quarterMs } from "@/lib/core/stay";
import { countFreeSpaces } from "@/lib/listings/availability/count-free-spaces";
import { spots } from "@/lib/listings/tables";
import { explainAppError } from "@/lib/platform/explain-error";
import { deliverWebhooks, paidBooking, payAndSettle, pressPay, reload } from "../support/bookings";
import { runJobs } from "../support/jobs";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { takeSpace } from "../support/take-space";
import {
  booksOf,
  finance,
  freeSpaces,
  mailsTo,
  ownerOf,
  sessionAt,
  statusOf,
  stripeRefundsOf,
  subjectsTo,
  support,
} from "./support";

const context = sandboxContext({ skipSmtp: true });
const friday = "2027-04-23";
const morning = { start_time: "09:00", end_time: "11:00" };

describe("a guest who cancels", () => {
  test("before the start is shown a full refund, gets it once and frees the space", async () => {
    const booking = await paidBooking(context);
    context.clock.set("2027-04-21T21:59:00Z");
    expect((await viewPass(context, booking)).cancellation).toEqual({
      free: true,
      refund: 1200,
      afterDispute: 0,
    });
    const answers = await Promise.all(
      [1, 2].map(() => cancelBooking(context, { ...booking, expected_refund: "12.00" })),
    );
    expect(answers).toMatchObject(Array(2).fill({ status: "cancelled", refund: "12.00" }));
    await runJobs(context);
    expect(stripeRefundsOf(context, booking)).toMatchObject([{ amount: 1200 }]);
    expect(await freeSpaces(context, booking.spot)).toBe(1);
  });

  test.each([
    ["the start", () => context.clock.set("2027-04-21T22:00:00Z")],
    ["showing the code", (booking) => revealAccessCode(context, booking)],
  ])("after %s gets nothing, and is stopped if she was shown more", async (_, happen) => {
    const booking = await paidBooking(context);
    context.clock.set("2027-04-21T12:00:00Z");
    await happen(booking);
    await expect(cancelBooking(context, { ...booking, expected_refund: "12.00" })).rejects.toThrow(
      "price_changed.refund",
    );
    expect(await statusOf(context, booking)).toBe("confirmed");
    expect(await cancelBooking(context, booking)).toMatchObject({ status: "cancelled", refund: "0.00" });
    expect(await freeSpaces(context, booking.spot)).toBe(1);
    expect(await booksOf(context, booking)).toMatchObject({ owed_to_owners: 1020 });
  });

  test("while showing the code gets the code or the refund, never both", async () => {
    const booking = await paidBooking(context);
    context.clock.set("2027-04-21T12:00:00Z");
    const [code, cancelled] = await Promise.allSettled([
      revealAccessCode(context, booking),
      cancelBooking(context, booking),
    ]);
    expect(cancelled.value.refund).toBe(code.status === "fulfilled" ? "0.00" : "12.00");
  });

  test("after the end is refused", async () => {
    const booking = await paidBooking(context);
    context.clock.set("2027-04-22T22:00:00Z");
    await expect(cancelBooking(context, booking)).rejects.toThrow("stay_ended");
  });
});

describe("an owner or support who cancels", () => {
  test.each([
    ["owner", ownerOf],
    ["staff", () => support],
  ])("as %s refunds in full even after the start, and the mail names other spots", async (by, actorFor) => {
    const here = { latitude: 51.2, longitude: by === "owner" ? 3.2 : 4.4 };
    const booking = await paidBooking(context, { spot: await addSpot(context, here) });
    await addSpot(context, { ...here, name: "Next door" });
    context.clock.set("2027-04-22T08:00:00Z");
    expect(
      await cancelWithFullRefund(context, { actor: actorFor(booking), booking_id: booking.id }),
    ).toMatchObject({ refund: "12.00" });
    expect(await reload(context, booking)).toMatchObject({ cancelledBy: by });
    const mail = (await mailsTo(context, booking.email)).find(({ subject }) => subject.includes("cancelled"));
    expect(mail.text).toMatch(/We are sorry.*€12\.00.*Next door · €12\.00/s);
    expect(await booksOf(context, booking)).toEqual({});
  });

  test.each([{ kind: "visitor" }, { kind: "user", userId: "another owner", roles: [] }, finance])(
    "is not %o",
    async (actor) => {
      const { id } = await paidBooking(context);
      await expect(cancelWithFullRefund(context, { actor, booking_id: id })).rejects.toThrow("not_found");
    },
  );
});

describe("an extension", () => {
  const toFriday = ({ pass }) => extendBooking(context, { pass, to: friday, expected_total: "12.00" });
  const errorOf = (work) => work.catch((error) => explainAppError(error, "en").detail);

  test("costs the difference at the booked rates, is held while unpaid, and counts once paid", async () => {
    const booking = await paidBooking(context);
    await context.db.update(spots).set({ dayPrice: 5000 }).where(eq(spots.id, booking.spotId));
    expect(await quoteExtension(context, { ...booking, to: friday })).toMatchObject({
      amount: 1200,
      stay: { to: friday },
    });
    const [first, second] = await Promise.all([toFriday(booking), toFriday(booking)]);
    expect(second).toEqual(first);
    expect(await freeSpaces(context, booking.spot, friday)).toBe(0);
    expect(await viewPass(context, booking)).toMatchObject({
      total: 1200,
      pendingChange: { amount: 1200 },
    });

    await payAndSettle(context, first.checkoutUrl);
    expect(await viewPass(context, booking)).toMatchObject({
      total: 2400,
      stay: { to: friday },
      pendingChange: null,
    });
    expect(await booksOf(context, booking)).toEqual({ stripe: 2400, owed_to_owners: 2040, commission: 360 });
    expect(await cancelBooking(context, booking)).toMatchObject({ refund: "24.00" });
    await runJobs(context);
    expect(await booksOf(context, booking)).toEqual({});
    expect(await getReceipt(context, booking)).toMatchObject({
      payments: [{ kind: "stay" }, { kind: "extension" }],
      net: 0,
    });
  });

  test("that is never paid gives back only the extra time", async () => {
    const booking = await paidBooking(context);
    await toFriday(booking);
    context.clock.advance({ minutes: 15 });
    await sweepPayments(context);
    expect([
      await freeSpaces(context, booking.spot),
      await freeSpaces(context, booking.spot, friday),
    ]).toEqual([0, 1]);
    expect(await statusOf(context, booking)).toBe("confirmed");
  });

  test("counts towards the three holds of an e-mail address until it is paid", async () => {
    const paid = [];
    for (let count = 0; count < 4; count++)
      paid.push(await paidBooking(context, { email: "more@example.com" }));
    const [first] = await Promise.all(paid.slice(0, 3).map(toFriday));
    await expect(toFriday(paid[3])).rejects.toThrow("rate_limited");
    await payAndSettle(context, first.checkoutUrl);
    expect(await toFriday(paid[3])).toMatchObject({ state: "to_pay" });
  });

  test("to another end replaces the unpaid one", async () => {
    const booking = await paidBooking(context);
    const longer = await extendBooking(context, { ...booking, to: "2027-04-24", expected_total: "24.00" });
    expect(await quoteExtension(context, { ...booking, to: friday })).toMatchObject({ amount: 1200 });
    await toFriday(booking);
    expect(await pressPay(longer.checkoutUrl)).toBeNull();
    expect(await freeSpaces(context, booking.spot, "2027-04-24")).toBe(1);
  });

  test("under €0.50 is free, and small steps add up to a charge", async () => {
    const spot = await addSpot(context, { hourPrice: 40 });
    const booking = await paidBooking(context, { spot, start_time: "08:00", end_time: "18:00" });
    context.clock.set("2027-04-22T15:45:00Z");
    expect(await extendBooking(context, { ...booking, end_time: "19:00", expected_total: "0.00" })).toEqual({
      state: "extended",
    });
    expect(await getReceipt(context, booking)).toMatchObject({
      price: { total: "4.40" },
      waived: 40,
      net: 400,
    });
    expect(await quoteExtension(context, { ...booking, end_time: "20:00" })).toMatchObject({ amount: 80 });
    expect(await subjectsTo(context, booking.email)).toContainEqual(
      expect.stringMatching(/changed.*08:00–19:00/),
    );
  });

  test("needs the spot open and free, but not the owner's notice again", async () => {
    const spot = await addSpot(context, { openingHours: "Mo-Fr 08:00-17:30", noticeMinutes: 24 * 60 });
    const booking = await paidBooking(context, { spot, ...morning });
    const next = await paidBooking(context, { spot, start_time: "13:00", end_time: "15:00" });
    context.clock.set("2027-04-22T08:45:00Z");
    const extend = ({ pass }, end_time) => extendBooking(context, { pass, end_time, expected_total: 0 });
    await context.db
      .update(spots)
      .set({ noticeMinutes: 7 * 24 * 60 })
      .where(eq(spots.id, spot.id));
    expect(await errorOf(extend(booking, "13:15"))).toBe(
      "You can stay until Thu 22 April, 13:00 at the latest. Someone else has booked the spot for later.",
    );
    expect(await errorOf(extend(next, "18:00"))).toMatch(/22 April, 17:30 at the latest. The spot is closed/);
    expect(await extend(booking, "13:00")).toEqual({ state: "extended" });
    expect(await errorOf(extend(booking, "13:15"))).toMatch(/cannot be extended: someone else has booked/);
  });

  test.each([
    ["suspended", /we have suspended the spot/],
    ["paused", /the owner has taken the spot offline/],
  ])("of a spot that is %s is refused with that reason", async (status, reason) => {
    const booking = await paidBooking(context);
    await toFriday(booking);
    await context.db.update(spots).set({ status }).where(eq(spots.id, booking.spotId));
    expect(await errorOf(toFriday(booking))).toMatch(reason);
    expect(await viewExtensionOffer(context, booking)).toMatchObject({
      longest: null,
      limit: expect.stringMatching(reason),
      shortcuts: [],
      elsewherePath: expect.stringContaining(`from=${friday}`),
    });
  });

  test("is not sold once the listing describes another place, and the pass does not lead to that", async () => {
    const booking = await paidBooking(context);
    await context.db
      .update(spots)
      .set({ street: "Meir", postcode: "2000", city: "Antwerpen" })
      .where(eq(spots.id, booking.spotId));
    expect(await errorOf(toFriday(booking))).toMatch(/no longer offers a spot at this address/);
    expect(await viewPass(context, booking)).toMatchObject({ listing: null });
  });

  test("that is blocked offers a search with her needs and her details", async () => {
    const booking = await paidBooking(context);
    await context.db
      .update(bookings)
      .set({ search: { vehicle_height_cm: "210" } })
      .where(eq(bookings.id, booking.id));
    const { searchParams } = new URL(
      (await viewExtensionOffer(context, booking)).elsewherePath,
      "https://oprit.test",
    );
    expect(searchParams.get("vehicle_height_cm")).toBe("210");
    expect(await findKnownDriver(context, searchParams.get(driverKeyName))).toMatchObject({
      email: booking.email,
    });
  });

  test("is offered up to the next booking, wherever that starts", async () => {
    const gaps = fc.record({ quarters: fc.integer({ min: 0, max: 400 }), timed: fc.boolean() });
    const offersUpToNext = fc.asyncProperty(gaps, async ({ quarters, timed }) => {
      const booking = await paidBooking(context, timed ? morning : {});
      const start = new Date(booking.endsAt.getTime() + quarters * quarterMs);
      const during = { start, end: new Date(start.getTime() + quarterMs) };
      await takeSpace(context.db, { spotId: booking.spotId, during });
      const { longest, limit } = await viewExtensionOffer(context, booking);
      const gained = longest ? (periodOf(longest).end - booking.endsAt) / quarterMs : 0;
      expect(gained).toBe(timed ? quarters : quarters - (quarters % 96));
      expect(limit).toMatch(/someone else has booked/i);
    });
    await fc.assert(offersUpToNext, { seed: 22, numRuns: 12 });
  });

  test("can be made for two hours after the end, to a time that is still to come", async () => {
    const spot = await addSpot(context, { hourPrice: 200 });
    const booking = await paidBooking(context, { spot, ...morning });
    const extend = (end_time) => extendBooking(context, { ...booking, end_time, expected_total: "6.00" });
    context.clock.set("2027-04-22T11:00:00Z");
    await expect(extend("14:00")).rejects.toThrow("stay_ended");
    context.clock.set("2027-04-22T10:30:00Z");
    await expect(extend("12:30")).rejects.toThrow("end_passed");
    expect((await viewExtensionOffer(context, booking)).shortcuts.map(({ count }) => count)).toEqual([
      2, 3, 4,
    ]);
    await payAndSettle(context, (await extend("14:00")).checkoutUrl);
    expect(await viewPass(context, booking)).toMatchObject({ phase: "under_way", total: 1000 });
    expect(
      await countFreeSpaces(context, {
        spotId: spot.id,
        periods: [periodOf({ ...booking.stay, start_time: "13:00", end_time: "14:00" })],
      }),
    ).toBe(0);
  });

  test("after the end never takes the time of the next driver", async () => {
    const booking = await paidBooking(context, morning);
    context.clock.set("2027-04-22T09:01:00Z");
    await paidBooking(context, { spot: booking.spot, start_time: "11:00", end_time: "12:00" });
    context.clock.set("2027-04-22T10:30:00Z");
    const extension = extendBooking(context, { ...booking, end_time: "14:00", expected_total: 0 });
    expect(await errorOf(extension)).toMatch(/cannot be extended: someone else has booked/);
  });

  test("is paid in the language of the pass that asked for it, and leads back to that", async () => {
    const booking = await paidBooking(context);
    for (const language of ["fr", "de"]) {
      const order = { pass: booking.pass, to: friday, expected_total: "12.00", language };
      const { checkoutUrl } = await extendBooking(context, order);
      const back = expect.stringContaining(`/${language}/checkout/return`);
      expect(sessionAt(context, checkoutUrl)).toMatchObject({ success_url: back, cancel_url: back });
    }
    expect(await reload(context, booking)).toMatchObject({ language: "en" });
  });

  test("that is refused leaves the unpaid one standing", async () => {
    const booking = await paidBooking(context);
    await paidBooking(context, { spot: booking.spot, from: "2027-04-24" });
    const { checkoutUrl } = await toFriday(booking);
    const longer = extendBooking(context, { ...booking, to: "2027-04-24", expected_total: "24.00" });
    expect(await errorOf(longer)).toMatch(/until Fri 23 April, 24:00/);
    expect(await pressPay(checkoutUrl)).not.toBeNull();
  });

  test("that is unpaid can be dropped, twice over, which frees the time and closes the payment page", async () => {
    const booking = await paidBooking(context);
    const { checkoutUrl } = await toFriday(booking);
    expect([await dropChange(context, booking), await dropChange(context, booking)]).toEqual([
      "dropped",
      "dropped",
    ]);
    expect(await pressPay(checkoutUrl)).toBeNull();
    expect([
      await freeSpaces(context, booking.spot),
      await freeSpaces(context, booking.spot, friday),
    ]).toEqual([0, 1]);
    expect(await viewPass(context, booking)).toMatchObject({
      pendingChange: null,
      recentChange: "dropped",
    });
  });

  test("that was paid a moment ago is not dropped but counted", async () => {
    const booking = await paidBooking(context);
    await pressPay((await toFriday(booking)).checkoutUrl);
    expect(await dropChange(context, booking)).toBe("extended");
    expect(await viewPass(context, booking)).toMatchObject({ total: 2400, recentChange: "extended" });
  });

  test("is announced on the pass only once paid, and until another is begun", async () => {
    const booking = await paidBooking(context);
    const announced = async () => (await viewPass(context, booking)).recentChange;
    const { checkoutUrl } = await toFriday(booking);
    expect(await announced()).toBeNull();
    await payAndSettle(context, checkoutUrl);
    expect(await announced()).toBe("extended");
    await extendBooking(context, { ...booking, to: "2027-04-24", expected_total: "12.00" });
    expect(await announced()).toBeNull();
  });

  test.each([
    [{ to: "2027-04-21" }, "not_later"],
    [{ to: "2027-08-01" }, "period_too_long"],
    [{ to: "soon" }, "invalid_date"],
    [{ to: friday, expected_total: "1.00" }, "price_changed"],
  ])("refuses %o", async (input, error) => {
    const { pass } = await paidBooking(context);
    await expect(extendBooking(context, { pass, expected_total: "12.00", ...input })).rejects.toThrow(error);
  });

  test("stops while the first payment can still be refunded", async () => {
    const booking = await paidBooking(context, { from: "2027-10-07" });
    context.clock.set("2027-10-07T10:00:00Z");
    const extend = (to) => extendBooking(context, { ...booking, to, expected_total: "60.00" });
    await expect(extend("2027-10-13")).rejects.toMatchObject({
      message: "too_far_ahead.extension",
      details: { field: "to", params: { lastDay: "2027-10-12" } },
    });
    await payAndSettle(context, (await extend("2027-10-12")).checkoutUrl);

    // The last moment at which she can report a problem.
    context.clock.set("2027-10-14T22:00:00Z");
    const refund = { booking_id: booking.id, amount: "72.00", reason: "Gate shut", borne_by: "shared" };
    await refundBooking(context, { actor: support, ...refund });
    await runJobs(context);
    expect(await booksOf(context, booking)).toEqual({});
  });

  test.each([
    ["its length", "2027-04-22", undefined, "2027-06-30", "period_too_long.days"],
    ["today", "2027-10-01", undefined, "2027-10-07", "too_far_ahead.days"],
    ["the day of booking", "2027-10-01", "2027-10-01T10:00:00Z", "2027-10-12", "too_far_ahead.extension"],
  ])("is offered as far as it is taken, counted from %s", async (_, from, now, lastDay, error) => {
    const booking = await paidBooking(context, { from });
    if (now) context.clock.set(now);
    expect((await viewExtensionOffer(context, booking)).longest.to).toBe(lastDay);
    const quote = (to) => quoteExtension(context, { ...booking, to });
    expect((await quote(lastDay)).stay.to).toBe(lastDay);
    await expect(quote(addDays(lastDay, 1))).rejects.toThrow(error);
  });

  test("that is paid after the booking was cancelled is refunded", async () => {
    const booking = await paidBooking(context);
    const { checkoutUrl } = await toFriday(booking);
    await cancelBooking(context, booking);
    await pressPay(checkoutUrl);
    await deliverWebhooks(context);
    await runJobs(context);
    expect(await getReceipt(context, booking)).toMatchObject({
      refunds: Array(2).fill({ amount: 1200, state: "refunded" }),
    });
    expect(await freeSpaces(context, booking.spot, friday)).toBe(1);
  });

  test.each([
    ["free", friday],
    ["taken", "2027-04-22"],
  ])("whose money comes late, with the time %s, ends the stay on %s", async (time, to) => {
    const booking = await paidBooking(context);
    await pressPay((await toFriday(booking)).checkoutUrl);
    context.sandbox.setOutage(true);
    context.clock.advance({ minutes: 36 });
    await sweepPayments(context);
    context.sandbox.setOutage(false);
    if (time === "taken") await paidBooking(context, { spot: booking.spot, from: friday });
    await sweepPayments(context);
    await runJobs(context);
    expect(await reload(context, booking)).toMatchObject({ status: "confirmed", stay: { to } });
    expect(await booksOf(context, booking)).toMatchObject({ stripe: time === "free" ? 2400 : 1200 });
  });
});

describe("a plate", () => {
  test.each([
    [" 1abc123 ", "1-ABC-123"],
    ["1 – abc – 123", "1-ABC-123"],
    ["2.xyz.987", "2-XYZ-987"],
    ["mü  ab 1234", "MÜ AB 1234"],
    ["ab‑123‑cd\u200b", "AB-123-CD"],
    ["papa", "PAPA"],
    ["са 1234 вх", "СА 1234 ВХ"],
  ])("typed as %j is %s", (typed, plate) => expect(normalisePlate(typed)).toBe(plate));

  test("can be changed, which tells the owner once", async () => {
    const spot = await addSpot(context, { ownerEmail: "plates@example.com" });
    const { pass } = await paidBooking(context, { spot });
    await runJobs(context);
    expect(await changePlate(context, { pass, plate: "2xyz987" })).toEqual({ changed: true });
    expect(await viewPass(context, { pass })).toMatchObject({ recentChange: "plate" });
    context.clock.advance({ minutes: 15 });
    expect(await changePlate(context, { pass, plate: "2-XYZ-987" })).toEqual({ changed: false });
    expect(await viewPass(context, { pass })).toMatchObject({ recentChange: null });
    const mails = await mailsTo(context, "plates@example.com");
    expect(mails.map(({ text }) => text.includes("2-XYZ-987"))).toEqual([false, true]);
  });

  test("cannot be changed without end, or after the stay", async () => {
    const { pass } = await paidBooking(context);
    for (let count = 0; count < 10; count++) await changePlate(context, { pass, plate: `CAR ${count}` });
    await expect(changePlate(context, { pass, plate: "MORE" })).rejects.toThrow("plate_changes");
    context.clock.advance({ days: 3 });
    await expect(changePlate(context, { pass, plate: "LATE" })).rejects.toThrow("stay_ended");
  });
});
