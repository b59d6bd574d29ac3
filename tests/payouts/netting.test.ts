import fc from "fast-check";
import { expect, test } from "vitest";
import { addDays } from "@/lib/core/brussels-time";
import { readBalances } from "@/lib/payments/ledger";
import { readRefundable } from "@/lib/payments/refundable";
import { viewEarnings } from "@/lib/payouts/earnings/view-earnings";
import { thursday } from "../support/bookings";
import { testStart } from "../support/clock";
import { runPayouts } from "../support/payouts";
import { sandboxContext } from "../support/sandbox";
import { newOwner, refund } from "./support";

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
