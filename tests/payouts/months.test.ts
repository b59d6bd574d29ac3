import fc from "fast-check";
import { expect, test } from "vitest";
import { reportCannotPark } from "@/lib/bookings/cases/report-cannot-park";
import { isShareFrozen } from "@/lib/bookings/is-share-frozen";
import { describeOwnerMoney } from "@/lib/bookings/money/describe-money";
import { readMoney } from "@/lib/bookings/money/read-money";
import { reconcile } from "@/lib/bookings/money/reconcile";
import { refundBooking } from "@/lib/bookings/money/refund-booking";
import { endMonthly, stopMonthly } from "@/lib/bookings/monthly/stop-monthly";
import { sweepRenewals } from "@/lib/bookings/monthly/sweep-renewals";
import { getReceipt } from "@/lib/bookings/pass/get-receipt";
import { addDays } from "@/lib/core/brussels-time";
import { toDecimal } from "@/lib/core/money";
import { readBalances } from "@/lib/payments/ledger";
import { viewEarnings } from "@/lib/payouts/earnings/view-earnings";
import { readYearlyTotals } from "@/lib/payouts/earnings/yearly-statement";
import { compareOwnerTotals } from "@/lib/staff/finance/compare-owner-totals";
import { finance, support } from "../bookings/support";
import { sendAnnouncements } from "../support/announcements";
import { deliverWebhooks, holdBooking, reload } from "../support/bookings";
import { runPayouts } from "../support/payouts";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { newOwner } from "./support";

const context = sandboxContext({ skipSmtp: true });

/** From 22 April at €100 a month, of which the owner keeps €85. A card pays each renewal at once. */
async function resident(stay = {}) {
  const owner = await newOwner(context);
  const spot = await addSpot(context, { ownerId: owner.actor.userId, monthPrice: 10000 });
  const held = await holdBooking(context, { spot, monthly: true, ...stay });
  context.sandbox.pay(held.checkout.checkout_url, "card");
  await deliverWebhooks(context);
  return { owner, booking: { ...held, ...(await reload(context, held)) } };
}

/** Announces and collects the month that starts on this day. */
async function renew(from) {
  for (const daysAhead of [13, 10]) {
    context.clock.set(`${addDays(from, -daysAhead)}T08:00:00Z`);
    await sweepRenewals(context);
    await sendAnnouncements(context);
  }
}

async function receivedBy(owner, instant) {
  context.clock.set(instant);
  await runPayouts(context);
  return owner.received();
}

const refundMonth = (booking, month, amount, borne_by = "shared") =>
  refundBooking(context, {
    actor: support,
    booking_id: booking.id,
    month,
    amount,
    borne_by,
    reason: "A leak",
  });

test("each month is paid 48 hours after it, and a later refund is netted against the next", async () => {
  const { owner, booking } = await resident();
  await renew("2027-05-22");
  expect(await reconcile(context)).toEqual([]);
  expect(await receivedBy(owner, "2027-05-23T21:59:00Z")).toEqual([]);
  expect(await receivedBy(owner, "2027-05-23T22:00:00Z")).toEqual([8500]);
  expect(owner.mails().at(-1).text).toContain("22 avr. – 21 mai");

  await refundMonth(booking, "2027-05-01", "20.00");
  await expect(refundMonth(booking, "2027-05-01", "81.00")).rejects.toThrow("refund_amount");
  await expect(refundMonth(booking, "2027-07-01", "1.00")).rejects.toThrow("month_not_paid");
  expect(await readMoney(context.db, booking)).toMatchObject({ share: 15300, overpaid: 1700 });
  expect((await viewEarnings(context, owner)).earnings).toMatchObject([
    {
      share: 15300,
      months: [
        { month: { from: "2027-05-22" }, share: 8500, payout: { state: "scheduled" } },
        { month: { from: "2027-04-22" }, share: 6800, payout: { state: "paid", takenBack: 1700 } },
      ],
      next: { month: { from: "2027-06-22" }, share: 8500 },
    },
  ]);
  expect(await getReceipt(context, { ...booking, month: "2027-05-21" })).toMatchObject({
    items: [{ kind: "month", amount: 10000, month: { from: "2027-04-22" } }],
    net: 8000,
  });
  expect(await receivedBy(owner, "2027-06-23T22:00:00Z")).toEqual([6800, 8500]);
  expect(await owner.owed()).toBe(0);
});

test("a month that support ends early is paid 48 hours after its last day", async () => {
  const { owner, booking } = await resident();
  context.clock.set("2027-05-06T10:00:00Z");
  await endMonthly(context, { actor: support, booking_id: booking.id, when: "now" });
  expect(await receivedBy(owner, "2027-05-08T21:59:00Z")).toEqual([]);
  expect(await receivedBy(owner, "2027-05-08T22:00:00Z")).toEqual([4250]);
});

test("a dispute or a report holds back only its own month", async () => {
  const { owner, booking } = await resident();
  await renew("2027-05-22");
  await renew("2027-06-22");
  context.sandbox.openDispute(booking.checkout.checkout_url);
  await deliverWebhooks(context);
  expect(describeOwnerMoney(await readMoney(context.db, booking), "en")).toEqual([
    expect.stringContaining("keep €170.00"),
    expect.stringContaining("€85.00 waits"),
  ]);
  context.clock.set("2027-06-25T08:00:00Z");
  await reportCannotPark(context, { pass: booking.pass, problem: "occupied" });
  const months = ["2027-05-21", "2027-06-21", "2027-07-21"];
  const frozen = await Promise.all(months.map((month) => isShareFrozen(context.db, booking.id, month)));
  expect(frozen).toEqual([true, false, true]);
  expect(await receivedBy(owner, "2027-08-01T08:00:00Z")).toEqual([8500]);
});

test("a month counts in the year in which it ends, and one that went back unused in none", async () => {
  context.clock.set("2027-11-10T08:00:00Z");
  const { owner, booking } = await resident({ from: "2027-11-15", weekdays: "tu,th" });
  await renew("2027-12-15");
  await renew("2028-01-15");
  await stopMonthly(context, booking);
  const totalsOf = (year) => readYearlyTotals(context, { actor: finance, year, owner_id: booking.ownerId });
  const first = [{ quarter: 4, bookings: 1, daysLet: 9, charged: 10000, share: 8500 }];
  expect([await totalsOf(2027), await totalsOf(2028)]).toMatchObject([first, []]);
  expect(await receivedBy(owner, "2028-03-01T08:00:00Z")).toEqual([8500, 8500]);
  expect([await totalsOf(2027), await totalsOf(2028)]).toMatchObject([
    first,
    [{ quarter: 1, bookings: 1, daysLet: 9, charged: 10000, refunded: 0, share: 8500, paidOut: 17000 }],
  ]);
  const [comparison] = await compareOwnerTotals(context, { actor: finance });
  expect(comparison.noStay).toMatchObject({ share: 0, commission: 0 });
  const { items, net, price } = await getReceipt(context, booking);
  expect(items.map(({ kind, amount }) => `${kind} ${amount}`)).toEqual([
    ...Array(3).fill("month 10000"),
    "unused_month -10000",
  ]);
  expect([price.total, net]).toEqual(["200.00", 20000]);
});

test("refunds of any month, at anyone's cost, leave the other month whole and the owner paid what she earned", async () => {
  const part = fc.record({
    cents: fc.integer({ min: 1, max: 3333 }),
    bearer: fc.constantFrom("shared", "owner", "platform"),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.boolean(),
      fc.array(part, { minLength: 1, maxLength: 3 }),
      async (isPaidOut, parts) => {
        context.clock.set("2028-04-01T08:00:00Z");
        const { owner, booking } = await resident({ from: "2028-04-22" });
        await renew("2028-05-22");
        if (isPaidOut) await receivedBy(owner, "2028-05-24T08:00:00Z");
        for (const { cents, bearer } of parts)
          await refundMonth(booking, "2028-04-22", toDecimal(cents), bearer);
        const earned = (month) =>
          readBalances(context.db, { bookingId: booking.id, month, beforeTransfers: true });
        expect(await earned("2028-06-21")).toMatchObject({ owed_to_owners: 8500, commission: 1500 });
        const received = await receivedBy(owner, "2028-07-01T08:00:00Z");
        expect(received.reduce((sum, amount) => sum + amount, 0)).toBe((await earned(null)).owed_to_owners);
      },
    ),
    { seed: 15, numRuns: 4 },
  );
});
