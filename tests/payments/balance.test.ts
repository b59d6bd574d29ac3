import { isNull } from "drizzle-orm";
import { afterEach, describe, expect, test, vi } from "vitest";
import { cancelBooking } from "@/lib/bookings/changes/cancel-booking";
import { sweepPayments } from "@/lib/bookings/checkout/settle-payment";
import { reconcile } from "@/lib/bookings/money/reconcile";
import { sweepRenewals } from "@/lib/bookings/monthly/sweep-renewals";
import { instantOf } from "@/lib/core/brussels-time";
import { sweepBalance } from "@/lib/payments/balance/sweep-balance";
import { readBalances } from "@/lib/payments/ledger";
import { viewEarnings } from "@/lib/payouts/earnings/view-earnings";
import { exportStatement } from "@/lib/payouts/earnings/yearly-statement";
import { staffAlerts } from "@/lib/platform/tables";
import { compareOwnerTotals } from "@/lib/staff/finance/compare-owner-totals";
import { listProblems } from "@/lib/staff/finance/list-problems";
import { listLosingPayments } from "@/lib/staff/finance/margin";
import { readFigures } from "@/lib/staff/finance/read-figures";
import { dismissAlert } from "@/lib/staff/finance/resolve-problems";
import { viewBooking } from "@/lib/staff/support/view-booking";
import { createStripeClient } from "@/lib/stripe/stripe-client";
import { finance, ownerOf, support } from "../bookings/support";
import { refund } from "../payouts/support";
import { act, staff } from "../staff/support";
import { sendAnnouncements } from "../support/announcements";
import { deliverWebhooks, holdBooking } from "../support/bookings";
import { describeWith } from "../support/describe-with";
import { runJobs } from "../support/jobs";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { sessionParams } from "../support/stripe-client";

afterEach(() => vi.restoreAllMocks());

function helpersFor(context) {
  const books = (booking = undefined) => readBalances(context.db, { bookingId: booking?.id });
  return {
    books,
    figures: () => readFigures(context, { actor: finance }),
    alerts: () => context.db.select().from(staffAlerts).where(isNull(staffAlerts.resolvedAt)),
    async paid(method, { heard = true, ...order } = {}) {
      const booking = await holdBooking(context, order);
      const url = booking.checkout.checkout_url;
      context.sandbox.pay(url, method);
      if (heard) await deliverWebhooks(context);
      return { ...booking, url };
    },
    /** Sweeps, demands Stripe's balance, and gives the accounts other than `stripe` that the sweep changed. */
    async sweep() {
      const before = await books();
      await sweepBalance(context);
      const { stripe, ...after } = await books();
      expect(stripe).toBe(context.sandbox.balance());
      const changes = Object.entries(after).map(([account, cents]) => [account, cents - before[account]]);
      return Object.fromEntries(changes.filter(([, cents]) => cents !== 0));
    },
  };
}

describe("the sweep of Stripe's balance", () => {
  const context = sandboxContext({ skipSmtp: true });
  const { books, figures, alerts, paid, sweep } = helpersFor(context);
  afterEach(() => context.db.delete(staffAlerts));

  test("books each method's fee once, on its booking, and a refund does not return it", async () => {
    const [card, bancontact] = [await paid("card"), await paid("bancontact")];
    expect((await figures()).stripe).toBeNull();
    expect(await sweep()).toEqual({ stripe_fees: 43 + 35 });
    expect([(await books(card)).stripe_fees, (await books(bancontact)).stripe_fees]).toEqual([43, 35]);

    await cancelBooking(context, card);
    await runJobs(context);
    expect(await sweep()).toEqual({});
    expect((await figures()).stripe).toMatchObject({
      theirs: 1122,
      difference: 0,
      agreedAt: context.clock.now(),
    });
  });

  test("books a dispute's fee and its return, Stripe's own fees, payouts and top-ups", async () => {
    const { sandbox } = context;
    const dispute = sandbox.openDispute((await paid("bancontact")).url);
    await deliverWebhooks(context);
    expect(await sweep()).toEqual({ stripe_fees: 2035 });
    sandbox.closeDispute(dispute.id, "won");
    await deliverWebhooks(context);
    expect(await sweep()).toEqual({ stripe_fees: -2000 });

    const payout = sandbox.payOut(1000);
    sandbox.moveBalance("stripe_fee", -200);
    expect(await sweep()).toEqual({ bank: 1000, stripe_fees: 200 });
    sandbox.failPayout(payout.id);
    sandbox.moveBalance("topup", 5000);
    sandbox.moveBalance("adjustment", 15, { reporting_category: "fee" });
    expect(await sweep()).toEqual({ bank: -6000, stripe_fees: -15 });
    expect(await alerts()).toEqual([]);
  });

  test("calls another's charge, its refund and an unknown movement unexplained, and tells finance", async () => {
    const { id } = await createStripeClient(context.settings).v1.checkout.sessions.create(sessionParams());
    context.sandbox.pay(id, "bancontact");
    context.sandbox.refundFromDashboard(id, 200);
    context.sandbox.moveBalance("contribution", -7);
    expect(await sweep()).toEqual({ unexplained: -1215 + 200 + 7 });
    const listed = (await listProblems(context, { actor: finance })).alerts;
    expect(listed.map(({ details }) => details.amount).sort((a, b) => a - b)).toEqual([-200, -7, 1215]);

    await act(context, dismissAlert, { alert_id: listed[0].id });
    await sweep();
    expect(await alerts()).toHaveLength(2);
  });

  test("leaves what a lost webhook delays to Oprit, and says meanwhile by how much it differs", async () => {
    const booking = await paid("bancontact", { heard: false });
    context.sandbox.refundFromDashboard(booking.url, 300);
    const { agreedAt } = (await figures()).stripe;
    context.clock.advance({ minutes: 1 });
    await sweepBalance(context);
    expect(await books(booking)).toMatchObject({ stripe: -35, stripe_fees: 35, unexplained: 0 });
    expect((await figures()).stripe).toMatchObject({ difference: 900, unlisted: 0, agreedAt });
    expect(await alerts()).toEqual([]);

    await reconcile(context);
    expect(await sweep()).toEqual({});
  });

  test("books a gap that lasts as unexplained, and takes it back when Oprit books the money after all", async () => {
    const booking = await paid("bancontact");
    context.sandbox.refundFromDashboard(booking.url, 500);
    await sweepBalance(context);
    context.clock.advance({ hours: 51 });
    expect(await sweep()).toEqual({ unexplained: 500 });
    expect(await alerts()).toMatchObject([
      { kind: "unexplained_money", bookingId: booking.id, details: { amount: -500 } },
    ]);

    await deliverWebhooks(context);
    expect(await sweep()).toEqual({ unexplained: -500 });
    expect(await alerts()).toMatchObject([{ kind: "dashboard_refund" }]);
  });
});

describe("a transaction", () => {
  const context = sandboxContext({ skipSmtp: true });
  const { books, figures, alerts, paid, sweep } = helpersFor(context);

  test("that is listed long after its charge is still found, though a usual sweep reads only the latest", async () => {
    for (const [days, sweeps] of [
      [1, 1],
      [20, 2],
    ]) {
      context.sandbox.setConditions({ transactionDelay: days * 86_400 });
      const booking = await paid("bancontact", { from: "2027-06-01", to: "2027-06-01" });
      context.clock.advance({ days, minutes: -10 });
      await sweepBalance(context);
      context.clock.advance({ minutes: 10 });
      for (let turn = 0; turn < sweeps; turn++) await sweepBalance(context);
      expect(await books(booking)).toMatchObject({ stripe: 1165, stripe_fees: 35, unexplained: 0 });
    }
    const list = vi.spyOn(context.stripe, "listBalanceTransactions");
    await sweep();
    expect(list.mock.settledResults).toMatchObject([{ value: { transactions: [] } }]);
    expect(await alerts()).toEqual([]);
  });

  test("that Stripe never lists is searched for once, and then reported", async () => {
    context.clock.advance({ days: 30 });
    vi.spyOn(context.stripe, "readBalance").mockImplementation(async () => context.sandbox.balance() + 99);
    const list = vi.spyOn(context.stripe, "listBalanceTransactions");
    for (let turn = 0; turn < 4; turn++) await sweepBalance(context);
    expect(list.mock.calls.filter(([{ since }]) => since.getTime() === 0)).toHaveLength(1);
    expect((await figures()).stripe).toMatchObject({ difference: 99, unlisted: 99 });
    expect(await alerts()).toMatchObject([{ kind: "balance_differs", details: { amount: 99 } }]);

    vi.restoreAllMocks();
    await sweep();
    expect(await alerts()).toEqual([]);
  });
});

describe("a debit", () => {
  const context = sandboxContext({ skipSmtp: true });
  const { books, alerts, paid, sweep } = helpersFor(context);

  test("is under way until the bank answers, and costs a fee either way", async () => {
    const monthly = async () =>
      paid("bancontact", { spot: await addSpot(context, { monthPrice: 15000 }), monthly: true });
    const [good, bad] = [await monthly(), await monthly()];
    context.sandbox.setBank(bad.url, { answer: "lacks_funds" });
    await sweep();
    for (const day of ["05-09", "05-12", "05-15"]) {
      context.clock.set(instantOf(`2027-${day}`, "09:00"));
      await sweepRenewals(context);
      await sendAnnouncements(context);
      await sweep();
    }
    expect(await books()).toMatchObject({ under_way: 30000, unexplained: 0 });
    expect((await listLosingPayments(context, { actor: finance })).payments).toEqual([]);

    context.clock.advance({ days: 12 });
    await sweepPayments(context);
    await sweep();
    expect(await books(good)).toMatchObject({ under_way: 0, stripe_fees: 70, stripe: 30000 - 70 });
    expect(await books(bad)).toMatchObject({ under_way: 0, stripe_fees: 385, stripe: 15000 - 385 });
    expect((await listLosingPayments(context, { actor: finance })).payments).toMatchObject([
      { reference: bad.reference, paid: 0, margin: -350 },
    ]);
    expect((await alerts()).map(({ kind }) => kind)).not.toContain("unexplained_money");
  });
});

describe("finance", () => {
  const context = sandboxContext({ skipSmtp: true });
  const { figures, paid, sweep } = helpersFor(context);

  test("sees the margin, the payments that lose money and a booking's fee, and owners see nothing new", async () => {
    const [kept, cancelled, goodwill] = [await paid("card"), await paid("card"), await paid("bancontact")];
    await cancelBooking(context, cancelled);
    await refund(context, goodwill, 200, "platform");
    await runJobs(context);
    // Read in a later year than the stay, as after an upgrade.
    context.clock.set(instantOf("2028-01-05", "09:00"));
    const actor = ownerOf(kept);
    const seenByOwner = async () => [
      await viewEarnings(context, { actor, year: 2028 }),
      await exportStatement(context, { actor, year: 2028, language: "en" }),
      await compareOwnerTotals(context, { actor: finance }),
    ];
    const before = await seenByOwner();
    await sweep();
    expect(await seenByOwner()).toEqual(before);

    const vat = 62;
    expect((await figures()).months.filter(({ margin }) => margin !== 0)).toMatchObject([
      { month: "2027-04", commission: 360, vat, goodwill: 200, fees: 0, margin: 160 - vat },
      { month: "2028-01", fees: 121, margin: -121 },
    ]);
    const losses = await listLosingPayments(context, { actor: finance, page: "7" });
    expect(losses).toMatchObject({ count: 2, lost: 43 + 86, page: 1, pages: 1 });
    expect(losses.payments.sort((a, b) => a.margin - b.margin)).toMatchObject([
      {
        reference: goodwill.reference,
        commission: 180,
        vat: 31,
        goodwill: 200,
        fees: 35,
        margin: -86,
        at: goodwill.createdAt,
      },
      { reference: cancelled.reference, paid: 1200, commission: 0, vat: 0, fees: 43, margin: -43 },
    ]);
    await expect(listLosingPayments(context, { actor: support })).rejects.toMatchObject({
      code: "forbidden",
    });

    const helper = await staff(context, "support");
    const feesFor = async (actor) => (await viewBooking(context, { actor, reference: kept.reference })).fees;
    expect(await feesFor(helper)).toBeUndefined();
    expect(await feesFor({ ...helper, roles: ["support", "finance"] })).toBe(43);
  });
});

describeWith("PostgreSQL", "a long history", () => {
  const context = sandboxContext({ skipSmtp: true });
  const { books, paid } = helpersFor(context);

  test("is taken up where a sweep was cut off, and booked once by sweeps that run together", async () => {
    const booking = await paid("card");
    context.sandbox.refundFromDashboard(booking.url, 500);
    for (let count = 0; count < 120; count++) context.sandbox.moveBalance("stripe_fee", -1);
    context.clock.advance({ days: 400 });
    const { listBalanceTransactions } = context.stripe;
    const list = vi
      .spyOn(context.stripe, "listBalanceTransactions")
      .mockImplementationOnce(listBalanceTransactions)
      .mockRejectedValueOnce(new Error("Killed"));
    await expect(sweepBalance(context)).rejects.toThrow("Killed");
    expect((await books()).stripe_fees).toBe(100);

    const together = () => Promise.all([1, 2, 3].map(() => sweepBalance(context)));
    await together();
    expect(list.mock.calls[2][0].after).toBe(list.mock.calls[1][0].after);
    context.clock.advance({ days: 3 });
    await together();
    expect(await books()).toMatchObject({
      stripe: context.sandbox.balance(),
      stripe_fees: 163,
      unexplained: 500,
    });
  });
});
