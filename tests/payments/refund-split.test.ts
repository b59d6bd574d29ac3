import fc from "fast-check";
import { expect, test } from "vitest";
import { splitRefund } from "@/lib/payments/refund-split";

test.each([
  ["shared", 397, { commission: 60, owed_to_owners: 337 }],
  ["shared", 403, { commission: 60, owed_to_owners: 343 }],
  ["owner", 1020, { commission: 0, owed_to_owners: 1020 }],
  ["owner", 1021, { commission: 1, owed_to_owners: 1020 }],
  ["platform", 403, { goodwill: 403 }],
])("of €12 with 15 percent commission, a %s refund of %i cents is split as %j", (bearer, amount, debits) => {
  const rest = { amount, available: 1200, held: { commission: 180, owed_to_owners: 1020 } };
  expect(splitRefund(bearer, { total: 1200, commission: 180 }, rest)).toEqual(debits);
});

test("a refund in any number of shared parts gives back the commission exactly", () => {
  const parts = fc.array(fc.integer({ min: 1, max: 5000 }), { minLength: 1, maxLength: 8 });
  const property = fc.property(parts, fc.nat(100), (amounts, percent) => {
    const amount = amounts.reduce((sum, part) => sum + part);
    const order = { total: amount, commission: Math.round((amount * percent) / 100) };
    let [available, returned] = [amount, 0];
    for (const part of amounts) {
      const commission = order.commission - returned;
      const held = { commission, owed_to_owners: available - commission };
      const debits = splitRefund("shared", order, { amount: part, available, held });
      expect(Math.min(debits.commission, debits.owed_to_owners)).toBeGreaterThanOrEqual(0);
      available -= part;
      returned += debits.commission;
    }
    expect(returned).toBe(order.commission);
  });
  fc.assert(property, { seed: 1 });
});
