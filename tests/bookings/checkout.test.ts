import { eq } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { cancelBooking } from "@/lib/bookings/changes/cancel-booking";
import { returnFromCheckout } from "@/lib/bookings/checkout/return-from-checkout";
import { sweepPayments } from "@/lib/bookings/checkout/settle-payment";
import { startCheckout } from "@/lib/bookings/checkout/start-checkout";
import { bookingSchema, getBooking } from "@/lib/bookings/get-booking";
import { getCalendarFile } from "@/lib/bookings/pass/calendar-file";
import { viewPass } from "@/lib/bookings/pass/view-pass";
import { spots } from "@/lib/listings/tables";
import { holdBooking, orderFor, paidBooking, pressPay, thursday } from "../support/bookings";
import { testClock } from "../support/clock";
import { engines } from "../support/database";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { booksOf, freeSpaces, mailsTo, sessionAt, statusOf } from "./support";

const context = sandboxContext({ skipSmtp: true });
const withSettings = (settings) => ({ ...context, settings: { ...context.settings, ...settings } });
const outcomes = async (attempts) =>
  (await Promise.allSettled(attempts)).map(({ reason }) => reason?.code ?? "ok").sort();

describe.each(engines)("on %s", (engine) => {
  const context = sandboxContext({ engine, skipSmtp: true });

  test.each([
    { buyers: 10, spaces: 1 },
    { buyers: 3, spaces: 2 },
  ])("$buyers buyers at once get $spaces holds for as many spaces", async ({ buyers, spaces }) => {
    const spot = await addSpot(context, { spaces });
    const results = await outcomes(Array.from({ length: buyers }, () => holdBooking(context, { spot })));
    expect(results).toEqual([
      ...Array(spaces).fill("ok"),
      ...Array(buyers - spaces).fill("spot_unavailable"),
    ]);
  });

  test("a paid booking is confirmed, booked in the ledger and mailed with its pass", async () => {
    const booking = await paidBooking(context, { caller: { browserId: "browser", address: "192.0.2.1" } });
    expect(booking).toMatchObject({ status: "confirmed", browserKey: null, addressKey: null });
    expect(await booksOf(context, booking)).toEqual({ stripe: 1200, owed_to_owners: 1020, commission: 180 });
    const [mail] = await mailsTo(context, booking.email);
    expect(mail.links).toEqual([`https://oprit.test/en/bookings/${booking.pass}`]);
  });
});

describe("starting a checkout", () => {
  test("holds the space for fifteen minutes and opens a session in the driver's language", async () => {
    const { checkout, spot, token } = await holdBooking(context, { language: "fr-BE" });
    expect(checkout).toEqual({
      token,
      checkout_url: expect.any(String),
      expires_at: "2027-04-20T08:20:00.000Z",
    });
    expect(await freeSpaces(context, spot)).toBe(0);
    expect(await freeSpaces(context, spot, "2027-04-23")).toBe(1);
    expect(sessionAt(context, checkout.checkout_url)).toMatchObject({
      amount_total: 1200,
      locale: "fr",
      payment_method_types: ["bancontact", "card", "ideal"],
      cancel_url: `https://oprit.test/fr/spots/garage-pres-du-midi-${spot.id}?from=${thursday}&to=${thursday}`,
      success_url: expect.stringMatching(/^https:\/\/oprit\.test\/fr\/checkout\/return\?secret=[\w-]{32}$/),
    });
  });

  test("the same date twice is one day and one price on the Stripe line, the mail and the calendar file", async () => {
    const booking = await paidBooking(context, { from: thursday, to: thursday, language: "fr" });
    const [mail] = await mailsTo(context, booking.email);
    const { content } = await getCalendarFile(context, booking);
    for (const text of [await (await fetch(booking.checkout.checkout_url)).text(), mail.text, content]) {
      expect(text).toContain("jeu. 22 avril · 1 jour");
      expect(text).toMatch(/12\\?,00/);
      expect(text).not.toContain("23 avril");
    }
    expect(content).toContain("DTSTART;VALUE=DATE:20270422\r\nDTEND;VALUE=DATE:20270423");
    expect(Buffer.from(mail.attachments[0].base64, "base64").toString()).toContain(
      "DTSTART;VALUE=DATE:20270422",
    );
  });

  test.each([
    [{ expected_total: "11.00" }, "price_changed.total"],
    [{ expected_total: "twelve" }, "invalid_input.unreadable"],
    [{ expected_total: undefined }, "invalid_input.missing"],
    [{ email: "nobody" }, "invalid_input.email"],
    [{ plate: "  " }, "invalid_input.missing"],
    [{ plate: "-" }, "invalid_input.plate"],
    [{ plate: "?. /" }, "invalid_input.plate"],
    [{ phone: "abc" }, "invalid_input.phone"],
    [{ phone: "+32" }, "invalid_input.phone"],
    [{ from: "2027-04-19" }, "start_in_past.day"],
    [{ spot_id: "nothing" }, "not_found.spot"],
  ])("refuses %o and holds nothing", async (change, error) => {
    const spot = await addSpot(context);
    await expect(startCheckout(context, { ...(await orderFor(context, spot)), ...change })).rejects.toThrow(
      error,
    );
    expect(await freeSpaces(context, spot)).toBe(1);
  });

  test.each([{ openingHours: "Mo-Fr 08:00-17:30" }, { noticeMinutes: 3 * 24 * 60 }])(
    "refuses a spot with %o for the whole Thursday",
    async (columns) => {
      const spot = await addSpot(context, columns);
      await expect(holdBooking(context, { spot })).rejects.toThrow("spot_unavailable.taken");
    },
  );

  test.each([
    ["12:00", "10:15", 500],
    ["12:15", "10:00", 750],
    ["11:00", "10:00", 300],
  ])(
    "a form for 10:00–%s that is sent at 10:25 books from %s, at the price shown",
    async (end_time, start, total) => {
      const spot = await addSpot(context, { hourPrice: 250 });
      const order = await orderFor(context, spot, { from: "today", start_time: "10:00", end_time });
      const later = { ...context, clock: testClock("2027-04-20T08:25:00Z") };
      const booking = await holdBooking(later, { spot, ...order });
      expect(booking).toMatchObject({ total, stay: { start_time: start, end_time } });
    },
  );

  test("reads a total that arrives as a number", async () => {
    const spot = await addSpot(context, { dayPrice: 1250 });
    expect((await holdBooking(context, { spot, expected_total: 12.5 })).total).toBe(1250);
  });

  test.each([
    [0, { stripe: 1200, owed_to_owners: 1200 }],
    [100, { stripe: 1200, commission: 1200 }],
  ])("works at a commission of %i%%", async (percent, books) => {
    const booking = await paidBooking(withSettings({ COMMISSION_PERCENT: percent }));
    expect(await booksOf(context, booking)).toEqual(books);
  });
});

describe("asking twice", () => {
  test.each([{ idempotencyKey: "double-click" }, { browserId: "double-click" }])(
    "at once with %o is one booking",
    async (caller) => {
      const spot = await addSpot(context, { spaces: 5 });
      const order = await orderFor(context, spot);
      const [first, ...others] = await Promise.all(
        [1, 2, 3].map(() => startCheckout(context, order, caller)),
      );
      expect(others).toEqual([first, first]);
      expect(await freeSpaces(context, spot)).toBe(4);
    },
  );

  test("with one key gives the first answer after a change of price, and refuses another order", async () => {
    const caller = { idempotencyKey: "replayed" };
    const { order, checkout, spot } = await holdBooking(context, { caller });
    await context.db.update(spots).set({ dayPrice: 2000 }).where(eq(spots.id, spot.id));
    expect(await startCheckout(context, order, caller)).toEqual(checkout);
    await expect(startCheckout(context, { ...order, plate: "OTHER" }, caller)).rejects.toThrow(
      "idempotency_key",
    );
  });

  test("a minute after Stripe's reply was lost leads to the same Checkout Session", async () => {
    const order = await orderFor(context, await addSpot(context));
    const caller = { idempotencyKey: "lost-reply" };
    context.sandbox.dropReply("POST /v1/checkout/sessions");
    await expect(startCheckout(context, order, caller)).rejects.toThrow("service_unavailable.payments");
    context.clock.advance({ minutes: 1 });
    const { checkout_url } = await startCheckout(context, order, caller);
    const sessions = context.sandbox.sessions().filter((session) => session.customer_email === order.email);
    expect(sessions.map(({ url }) => url)).toEqual([checkout_url]);
  });

  test("long after an outage starts afresh, and the first hold has gone", async () => {
    const spot = await addSpot(context);
    const order = await orderFor(context, spot);
    const caller = { idempotencyKey: "long-outage" };
    context.sandbox.setOutage(true);
    await expect(startCheckout(context, order, caller)).rejects.toThrow("service_unavailable");
    context.clock.advance({ minutes: 6 });
    await sweepPayments(context);
    expect(await freeSpaces(context, spot)).toBe(1);
    context.sandbox.setOutage(false);
    expect(await pressPay((await startCheckout(context, order, caller)).checkout_url)).toContain(
      "/checkout/return",
    );
  });

  test("without a key is not blocked by the try that failed", async () => {
    const spot = await addSpot(context);
    context.sandbox.setOutage(true);
    await expect(holdBooking(context, { spot })).rejects.toThrow("service_unavailable");
    expect(await freeSpaces(context, spot)).toBe(1);
  });
});

describe("holds cannot be hoarded", () => {
  test("new dates replace the browser's hold, and the first tab can no longer pay", async () => {
    const caller = { browserId: "changes-dates" };
    const first = await holdBooking(context, { caller });
    const second = await holdBooking(context, { caller, spot: first.spot, to: "2027-04-23" });
    expect(await pressPay(first.checkout.checkout_url)).toBeNull();
    expect([await statusOf(context, first), await statusOf(context, second)]).toEqual(["expired", "held"]);
  });

  test("a hold that was paid meanwhile is confirmed, not replaced", async () => {
    const caller = { browserId: "paid-meanwhile" };
    const first = await holdBooking(context, { caller });
    await pressPay(first.checkout.checkout_url);
    await holdBooking(context, { caller });
    expect(await statusOf(context, first)).toBe("confirmed");
  });

  test("different checkouts from one browser at once leave one hold", async () => {
    const held = await Promise.allSettled(
      [1, 2, 3].map(() => holdBooking(context, { caller: { browserId: "tabs" } })),
    );
    await sweepPayments(context);
    const statuses = await Promise.all(held.map(({ value }) => value && statusOf(context, value)));
    expect(statuses.filter((status) => status === "held")).toHaveLength(1);
  });

  test.each([
    [3, { email: "Hoarder@example.com" }],
    [10, { caller: { address: "192.0.2.7" } }],
  ])("at most %i stand at once for %o", async (cap, options) => {
    const spot = await addSpot(context, { spaces: 50 });
    const results = await outcomes(
      Array.from({ length: cap + 3 }, () => holdBooking(context, { spot, ...options })),
    );
    expect(results).toEqual([...Array(cap).fill("ok"), ...Array(3).fill("rate_limited")]);
    await holdBooking(withSettings({ RATE_LIMITS: "off" }), { spot, ...options });
    context.clock.advance({ minutes: 15 });
    await sweepPayments(context);
    expect((await holdBooking(context, { spot, ...options })).status).toBe("held");
  });
});

describe("the token", () => {
  test("reads the status and nothing private, as the pass does through the API", async () => {
    const booking = await paidBooking(context);
    const answer = await getBooking(context, { key: booking.token });
    expect(bookingSchema.strict().parse(answer)).toMatchObject({
      status: "confirmed",
      days: 1,
      total: "12.00",
    });
    expect(await getBooking(context, { key: booking.pass })).toEqual(answer);
    for (const secret of [booking.pass, booking.email, booking.plate, "0614", "Second gate"]) {
      expect(JSON.stringify(answer)).not.toContain(secret);
    }
  });

  test("opens no pass, cancels nothing and is no return secret", async () => {
    const { token, checkout } = await paidBooking(context);
    await expect(viewPass(context, { pass: token })).rejects.toThrow("not_found");
    await expect(cancelBooking(context, { pass: token })).rejects.toThrow("not_found");
    for (const secret of [token, checkout.checkout_url.split("/").at(-1), undefined, "\0"]) {
      await expect(returnFromCheckout(context, { secret })).rejects.toThrow("not_found");
    }
  });

  test("shows an overdue hold as expired without waiting for the sweeper", async () => {
    const { token } = await holdBooking(context);
    expect(await getBooking(context, { key: token })).toMatchObject({ status: "held" });
    context.clock.advance({ minutes: 15 });
    expect(await getBooking(context, { key: token })).toMatchObject({ status: "expired", expires_at: null });
  });
});
