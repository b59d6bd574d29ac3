import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { deletionBlockers } from "@/lib/accounts/deletion-blockers";
import { reportCannotPark } from "@/lib/bookings/cases/report-cannot-park";
import { sweepPayments } from "@/lib/bookings/checkout/settle-payment";
import { stopMonthly } from "@/lib/bookings/monthly/stop-monthly";
import { sweepRenewals } from "@/lib/bookings/monthly/sweep-renewals";
import { languages } from "@/lib/core/language";
import { readBalances } from "@/lib/payments/ledger";
import { sharePlatform } from "@/lib/platform/context";
import { decideDraft } from "@/lib/staff/drafts/decide-draft";
import { viewDraft } from "@/lib/staff/drafts/read-drafts";
import { dismissAlert } from "@/lib/staff/finance/resolve-problems";
import { cancelPatternDays } from "@/lib/staff/support/cancel-days";
import { closeCase } from "@/lib/staff/support/cases";
import { endMonthlyStay } from "@/lib/staff/support/end-monthly";
import { eraseDriver } from "@/lib/staff/support/erase-driver";
import { cancelForDriver, refundDriver } from "@/lib/staff/support/refund-driver";
import { suspendListing } from "@/lib/staff/support/suspend-listing";
import { viewBooking } from "@/lib/staff/support/view-booking";
import { describeEffects } from "@/lib/staff/wording";
import { assistantFor, operator } from "../mcp/staff";
import { userActor } from "../support/actors";
import { sendAnnouncements } from "../support/announcements";
import { holdBooking, paidBooking, payAndSettle } from "../support/bookings";
import { testStart } from "../support/clock";
import { runJobs } from "../support/jobs";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { exportAccount } from "../support/streamed";
import { act, amountsOf, prepare } from "./support";

const context = sandboxContext({ skipSmtp: true });
beforeAll(() => sharePlatform(context));
beforeEach(() => context.clock.set(testStart));

const reason = "Asked by phone";
const fileOf = ({ reference }) => viewBooking(context, { actor: operator, reference });
const kindsOf = (effects) => effects.map(({ kind }) => kind);

/** €150 a month from 22 April, so the second month has the 31 days from 22 May. */
async function monthlyStay({ method = "card", ownerId = undefined, ...order } = {}) {
  const spot = await addSpot(context, { monthPrice: 15_000, ...(ownerId && { ownerId }) });
  const held = await holdBooking(context, { spot, monthly: true, ...order });
  context.sandbox.pay(held.checkout.checkout_url, method);
  await payAndSettle(context, held.checkout.checkout_url);
  return held;
}

/** Six days at €12, from Tuesday 27 April to Thursday 6 May. */
const weeklyStay = () => paidBooking(context, { from: "2027-04-27", to: "2027-05-06", weekdays: "tu,we,th" });

/** Only the days on which something is due, to be quick. */
async function liveThrough(...days) {
  for (const day of days) {
    context.clock.set(`${day}T08:00:00Z`);
    await sweepRenewals(context);
    await sendAnnouncements(context);
    await sweepPayments(context);
  }
}

const renewOnce = () => liveThrough("2027-05-09", "2027-05-12");

/** Acts, and holds what the preview said of the money to what the ledger then shows. */
async function actTruly(booking, action, values) {
  const balances = () => readBalances(context.db, { bookingId: booking.id });
  const before = await balances();
  const effects = await act(context, action, { reference: booking.reference, reason, ...values });
  const after = await balances();
  expect({ guest_refunded: 0, owner_bears: 0, platform_bears: 0, ...amountsOf(effects) }).toMatchObject({
    guest_refunded: after.owed_to_guests - before.owed_to_guests,
    owner_bears: before.owed_to_owners - after.owed_to_owners,
    platform_bears: before.commission - after.commission + after.goodwill - before.goodwill,
  });
  for (const language of languages)
    expect(describeEffects(effects, language).join()).not.toMatch(/staffEffects|undefined/);
  return effects;
}

describe("a weekly stay", () => {
  test("loses one day and then the rest, and keeps the days that have passed", async () => {
    const booking = await weeklyStay();
    context.clock.set("2027-04-29T08:00:00Z");
    const one = await actTruly(booking, cancelPatternDays, { days: "2027-05-04" });
    expect(amountsOf(one).guest_refunded).toBe(1200);
    const whole = await prepare(context, cancelForDriver, { reference: booking.reference, reason });
    expect(kindsOf(whole.effects)).toContain("refunds_used_time");

    expect(amountsOf(await actTruly(booking, cancelPatternDays, {})).guest_refunded).toBe(3600);
    const { days, total, credited, timeline } = await fileOf(booking);
    expect(days.map(({ state }) => state)).toEqual(["past", "past", ...Array(4).fill("dropped")]);
    expect([total, credited]).toEqual([2400, 4800]);
    expect(timeline.findLast(({ kind }) => kind === "day_dropped").details).toMatchObject({ reason });
    await expect(actTruly(booking, cancelPatternDays, {})).rejects.toMatchObject({ reason: "no_days_left" });
  });

  test("is refunded only its remaining days when its spot is suspended", async () => {
    const booking = await weeklyStay();
    context.clock.set("2027-05-01T08:00:00Z");
    const suspension = { spot_id: booking.spotId, future_bookings: "cancel" };
    expect(amountsOf(await actTruly(booking, suspendListing, suspension)).guest_refunded).toBe(3600);
  });
});

describe("a monthly stay", () => {
  test("is refunded out of the month that support names, and no more than that month holds", async () => {
    const booking = await monthlyStay();
    await renewOnce();
    const refund = { month: "2027-05-01", borne_by: "shared" };
    await expect(actTruly(booking, refundDriver, { ...refund, amount: "151" })).rejects.toMatchObject({
      reason: "refund_amount",
    });
    const effects = await actTruly(booking, refundDriver, { ...refund, amount: "20" });
    expect(describeEffects(effects, "en")).toContain("€20.00 comes from the month 22 Apr – 21 May.");
    expect((await fileOf(booking)).plan.months.map(({ refundable }) => refundable)).toEqual([13_000, 15_000]);
  });

  test("ends after this month with the next one back, and then today with the unused days back", async () => {
    const booking = await monthlyStay();
    await renewOnce();
    expect(amountsOf(await actTruly(booking, endMonthlyStay, { when: "month_end" })).guest_refunded).toBe(
      15_000,
    );
    await expect(actTruly(booking, endMonthlyStay, { when: "month_end" })).rejects.toMatchObject({
      reason: "ends_anyway",
    });
    // Nine of thirty days.
    expect(amountsOf(await actTruly(booking, cancelForDriver, {})).guest_refunded).toBe(4500);
    expect(await fileOf(booking)).toMatchObject({
      canEnd: false,
      plan: { renews: false, ending: { by: "staff", lastDay: "2027-05-12" } },
    });
  });

  test("keeps its past when its spot is suspended, and is told to end where it stands", async () => {
    const booking = await monthlyStay();
    await renewOnce();
    const suspension = { spot_id: booking.spotId, reason };
    const kept = await prepare(context, suspendListing, { ...suspension, future_bookings: "keep" });
    expect(kindsOf(kept.effects)).toContain("not_renewed");
    const effects = await actTruly(booking, suspendListing, { ...suspension, future_bookings: "cancel" });
    expect(amountsOf(effects).guest_refunded).toBe(19_500);
  });

  test("has only the month of a case frozen", async () => {
    const booking = await monthlyStay();
    await renewOnce();
    await reportCannotPark(context, { pass: booking.pass, problem: "occupied" });
    const effects = await act(context, closeCase, { reference: booking.reference, resolution: "Solved" });
    expect(amountsOf(effects)).toEqual({ share_released: 12_750 });
  });

  test("is read by an assistant without its saved method's ids, and ended once a person approves", async () => {
    const booking = await monthlyStay();
    await renewOnce();
    const { reference } = booking;
    const { ask, actor } = await assistantFor(context, "support");
    const file = await ask("get_booking", { reference });
    expect(file).toMatchObject({
      stay: { monthly: true },
      plan: {
        price: "150.00",
        method: expect.stringMatching(/^Card .* \d{4}$/),
        months: [{ state: "paid" }, { from: "2027-05-22", refundable: "150.00" }],
        next: { from: "2027-06-22", collect_on: "2027-06-12" },
      },
    });
    expect(JSON.stringify(file)).not.toMatch(/\b(pm|cus)_/);

    const { draft_id, effects_if_approved } = await ask("draft_monthly_end", {
      reference,
      when: "now",
      reason,
    });
    expect(effects_if_approved).toContain(`The guest of ${reference} gets €195.00 back.`);
    expect((await fileOf(booking)).plan.renews).toBe(true);
    const { confirmation } = (await viewDraft(context, { actor, draft_id })).proposal.preview;
    await decideDraft(context, { actor, draft_id, verdict: "approved", confirmation });
    expect((await ask("get_booking", { reference })).plan).toMatchObject({
      last_day: "2027-05-12",
      next: null,
    });
  });

  test("holds up both accounts while it renews, is exported, and leaves no saved method once erased", async () => {
    const [owner, driver] = [await userActor(context), await userActor(context)];
    const booking = await monthlyStay({ ownerId: owner.userId, email: driver.email });
    await renewOnce();
    const { method } = (
      await context.pool.query("select method from plans where booking_id = $1", [booking.id])
    ).rows[0];
    const { as_driver } = await exportAccount(context, { actor: driver });
    expect(as_driver.bookings[0].plan).toMatchObject({
      price: "150.00",
      payment_method: { last4: method.last4 },
    });
    const { as_owner } = await exportAccount(context, { actor: owner });
    expect(as_owner.listings[0].month_price).toBe("150.00");

    // Also when its paid months are over, and the sweep is late.
    context.clock.set("2027-06-23T08:00:00Z");
    expect(kindsOf(await deletionBlockers(context, { actor: driver }))).toEqual(["own_monthly"]);
    expect(kindsOf(await deletionBlockers(context, { actor: owner }))).toContain("owner_monthly");
    await stopMonthly(context, { pass: booking.pass });
    await act(context, eraseDriver, { reference: booking.reference });
    await runJobs(context);
    const { rows } = await context.pool.query(
      "select method, charge_request -> 'method' ->> 'last4' as last4 from plans join payments using (booking_id) where booking_id = $1 and charge_request is not null",
      [booking.id],
    );
    expect(rows).toEqual([{ method: null, last4: "" }]);
    expect(context.sandbox.savedMethods().find(({ id }) => id === method.methodId).customer).toBeNull();
  });

  test("whose debit failed late leaves a debt, which finance sees and settles", async () => {
    const driver = await userActor(context);
    const booking = await monthlyStay({ method: "bancontact", email: driver.email });
    context.sandbox.setBank(booking.checkout.checkout_url, { answer: "lacks_funds", days: 12 });
    await liveThrough("2027-05-09", "2027-05-12", "2027-05-20", "2027-05-25", "2027-05-29");
    const { owed } = (await fileOf(booking)).plan;
    // Seven of 31 days.
    expect(owed).toBe(3387);
    expect(kindsOf(await deletionBlockers(context, { actor: driver }))).toEqual(["month_owed"]);

    const { ask } = await assistantFor(context, "finance");
    const { alerts } = await ask("list_problems");
    expect(alerts).toMatchObject([{ kind: "month_unpaid", reference: booking.reference, amount: "33.87" }]);
    expect(amountsOf(await act(context, dismissAlert, { alert_id: alerts[0].alert_id }))).toEqual({
      debt_settled: owed,
    });
    expect((await ask("list_problems")).alerts).toEqual([]);
    expect(await deletionBlockers(context, { actor: driver })).toEqual([]);
  });
});
