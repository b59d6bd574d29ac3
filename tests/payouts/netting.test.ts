import fc from "fast-check";
import { expect, test } from "vitest";
import { addDays } from "@/lib/core/brussels-time";
import { readBalances } from "@/lib/payments/ledger";
import { readRefundable } from "@/lib/payments/refundable";
import { viewEarnings } from "@/lib/payouts/earnings/view-earnings";
import { deliverWebhooks, thursday } from "../support/bookings";
import { testStart } from "../support/clock";
import { runPayouts } from "../support/payouts";
import { sandboxContext } from "../support/sandbox";
import { newOwner, payday, refund } from "./support";

const context = sandboxContext({ skipSmtp: true });
const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);

/** One stay a day. On each day, support may refund part of any stay, and the balance may be empty. */
const days = fc.array(
  fc.record({
    price: fc.integer({ min: 300, max: 6000 }),
    refunded: fc.nat(4),
    percent: fc.constantFrom(0, 33, 70, 100),
    bearer: fc.constantFrom("shared", "shared", "owner", "platform"),
    emptyBalance: fc.constantFrom(false, false, false, true),
  }),
  { minLength: 3, maxLength: 5, size: "max" },
);

test("whatever is refunded and when, no transfer overpays her, and in the end she has her share", async () => {
  let nettings = 0;
  const property = fc.asyncProperty(days, async (plan) => {
    context.clock.set(testStart);
    const owner = await newOwner(context);
    const ownerId = owner.actor.userId;
    const stays = [];
    for (const [day, { price }] of plan.entries())
      stays.push(await owner.book({ dayPrice: price, from: addDays(thursday, day) }));
    const earned = async (scope) =>
      (await readBalances(context.db, { ...scope, beforeTransfers: true })).owed_to_owners;

    async function sweep(released) {
      const before = sum(await owner.received());
      await runPayouts(context);
      const after = sum(await owner.received());
      const due = sum(await Promise.all(released.map(({ id }) => earned({ bookingId: id }))));
      expect(after).toBeLessThanOrEqual(Math.max(before, due));
      expect(await owner.owed()).toBe((await earned({ ownerId })) - after);
      return { before, after, due };
    }

    for (const [day, { refunded, percent, bearer, emptyBalance }] of plan.entries()) {
      context.clock.set(`${addDays(thursday, day + 3)}T10:00:00Z`);
      const stay = stays[refunded % Math.max(1, day)];
      const amount = Math.floor(((await readRefundable(context.db, stay.id)) * percent) / 100);
      if (amount > 0) await refund(context, stay, amount, bearer);
      context.sandbox.setConditions({ emptyBalance });
      const { before, after, due } = await sweep(stays.slice(0, day + 1));
      if (!emptyBalance && due - before >= 2000) expect(after).toBe(due);
    }

    context.sandbox.recover();
    context.clock.set("2027-07-01T10:00:00Z");
    const { before, after, due } = await sweep(stays);
    expect(after).toBe(Math.max(before, due));
    const charges = (await owner.transfers()).map((transfer) => transfer.source_transaction);
    expect(new Set(charges).size).toBe(charges.length);
    const { earnings } = await viewEarnings(context, owner);
    nettings += earnings.filter(({ payout }) => payout.netted > 0).length;
  });
  await fc.assert(property, { seed: 90, numRuns: 12 });
  expect(nettings).toBeGreaterThan(3);
}, 180_000);

async function decide(dispute, outcome) {
  if (outcome === "won") context.sandbox.appealDispute(dispute.id);
  context.sandbox.closeDispute(dispute.id, outcome);
  await deliverWebhooks(context);
}

function sweepAt(instant, options = {}) {
  context.clock.set(instant);
  return runPayouts(context, options);
}

test.each([
  [3000, [2550, 2550]],
  [6000, [2550, 2550, 2550]],
])(
  "what a lost dispute kept from a stay of %i reaches her once the appeal is won",
  async (dayPrice, received) => {
    const owner = await newOwner(context);
    const disputed = await owner.book();
    const later = await owner.book({ dayPrice, from: addDays(thursday, 5) });
    await sweepAt(payday);
    const dispute = context.sandbox.openDispute(disputed.checkout.checkout_url);
    await decide(dispute, "lost");
    // A third stay lifts the payout over the minimum.
    await owner.book({ dayPrice: 4000, from: addDays(thursday, 6) });
    await sweepAt("2027-05-03T10:00:00Z");
    expect(await owner.owed()).toBe(0);

    await decide(dispute, "won");
    context.sandbox.dropReply("POST /v1/transfers");
    await sweepAt("2027-05-04T10:00:00Z", { mayFail: true });
    await sweepAt("2027-05-06T10:00:00Z", { retries: true });
    expect(await owner.received()).toEqual([...received, 3400]);
    expect(await owner.owed()).toBe(0);
    const { earnings } = await viewEarnings(context, owner);
    expect(earnings.find(({ reference }) => reference === later.reference).payout).toMatchObject({
      state: "paid",
      netted: 0,
      takenBack: 0,
    });
  },
);

test("a share that was paid less a lost dispute is made whole once the appeal is won", async () => {
  const owner = await newOwner(context);
  const booking = await owner.book({ dayPrice: 6000 });
  const dispute = context.sandbox.openDispute(booking.checkout.checkout_url, 1000);
  await decide(dispute, "lost");
  await sweepAt(payday);
  await decide(dispute, "won");
  await sweepAt("2027-05-04T10:00:00Z");
  expect(await owner.received()).toEqual([850, 4250]);
  expect(await owner.owed()).toBe(0);
});
