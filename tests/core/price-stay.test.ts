import fc from "fast-check";
import { expect, test } from "vitest";
import { priceStay } from "@/lib/core/price-stay";
import { priceDetails } from "@/lib/core/public-price";
import { countDays, partsOf, wholeDays } from "@/lib/core/stay";
import { plainPrice } from "../support/plain-price";
import { anyStay } from "../support/stays";

const rates = { dayPrice: 1200, hourPrice: 250, weekendPrice: null, weekPrice: 6000 };
const thursday = "2027-04-22";
const timed = (start_time, to, end_time) => ({ from: thursday, to, start_time, end_time });

test.each([
  [wholeDays(thursday), 1, "12.00", "12.00"],
  [timed("09:00", thursday, "10:00"), 1, "3.00", "3.00"],
  [timed("22:00", "2027-04-23", "01:15"), 2, "10.00", "10.00"],
  [timed("09:00", "2027-04-23", "11:00"), 2, "17.00", "8.50"],
  [wholeDays(thursday, "2027-04-30"), 9, "84.00", "9.33"],
  [wholeDays("2027-10-31"), 1, "12.00", "12.00"],
  [{ from: "2027-10-31", to: "2027-10-31", start_time: "00:00", end_time: "24:00" }, 1, "12.00", "12.00"],
])("%j", (stay, days, total, average_per_day) => {
  expect(countDays(stay)).toBe(days);
  expect(priceDetails(priceStay(rates, partsOf(stay)))).toMatchObject({ total, average_per_day });
});

test("the breakdown names each rate that applies", () => {
  const stay = timed("09:00", "2027-05-02", "11:00");
  expect(priceDetails(priceStay({ ...rates, weekendPrice: 800 }, partsOf(stay))).breakdown).toEqual([
    { kind: "week", quantity: 1, unit_price: "60.00", amount: "60.00" },
    { kind: "day", quantity: 2, unit_price: "12.00", amount: "24.00" },
    { kind: "weekend_day", quantity: 1, unit_price: "8.00", amount: "8.00" },
    { kind: "hour", quantity: 2, unit_price: "2.50", amount: "5.00" },
  ]);
});

test("any price equals the plain model, and its lines add up", () => {
  const amount = (max) => fc.integer({ min: 1, max });
  const anyRates = fc.record({
    dayPrice: amount(4000),
    hourPrice: fc.option(amount(600), { freq: 3 }),
    weekendPrice: fc.option(amount(4000), { freq: 3 }),
    weekPrice: fc.option(amount(20_000), { freq: 3 }),
  });
  fc.assert(
    fc.property(anyRates, anyStay("2027-10-20", { maxDays: 69 }), (someRates, stay) => {
      const { lines, ...price } = priceStay(someRates, partsOf(stay));
      expect(price).toEqual(plainPrice(someRates, stay));
      expect(lines.reduce((sum, line) => sum + line.quantity * line.unitPrice, 0)).toBe(price.total);
    }),
    { seed: 2, numRuns: 2000 },
  );
});
