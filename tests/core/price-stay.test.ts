import fc from "fast-check";
import { expect, test } from "vitest";
import { parseStay } from "@/lib/core/parse-stay";
import { floorOfAny, floorOfTotal } from "@/lib/core/price-floor";
import { priceStay, totalOfStay } from "@/lib/core/price-stay";
import { priceDetails } from "@/lib/core/public-price";
import { countDays, partsOf, wholeDays } from "@/lib/core/stay";
import { plainPrice } from "../support/plain-price";
import { anyMonthly, anyPattern, anyStay, dayAfter } from "../support/stays";

const rates = { dayPrice: 1200, hourPrice: 250, weekendPrice: null, weekPrice: 6000, monthPrice: 15_000 };
const cut = (stay) => ({ stay, parts: partsOf(stay) });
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
  expect(priceDetails(priceStay(rates, stay))).toMatchObject({ total, average_per_day });
});

test("the breakdown names each rate that applies", () => {
  const stay = timed("09:00", "2027-05-02", "11:00");
  expect(priceDetails(priceStay({ ...rates, weekendPrice: 800 }, stay)).breakdown).toEqual([
    { kind: "week", quantity: 1, unit_price: "60.00", amount: "60.00" },
    { kind: "day", quantity: 2, unit_price: "12.00", amount: "24.00" },
    { kind: "weekend_day", quantity: 1, unit_price: "8.00", amount: "8.00" },
    { kind: "hour", quantity: 2, unit_price: "2.50", amount: "5.00" },
  ]);
});

const read = (request) => parseStay(request, new Date("2027-04-01T10:00Z"));
const monday = "2027-04-19";

test.each([
  [{ to: "2027-05-02", weekdays: "tu,we,th", start_time: "08:00", end_time: "18:00" }, 6, 7200],
  [{ to: "2027-07-18", weekdays: "mo,fr", start_time: "09:00", end_time: "11:00" }, 26, 13_000],
  [{ to: "2027-04-25", weekdays: "mo,tu,we,th,fr,sa" }, 6, 6000],
  [{ to: "2027-05-02", weekdays: "mo", start_time: "09:00", end_time: "10:00" }, 2, 500],
  [{ monthly: true }, 30, 15_000],
  [{ monthly: true, weekdays: "tu,th", start_time: "08:00", end_time: "18:00" }, 9, 10_400],
])("from a Monday, %j", (request, days, total) => {
  const stay = read({ from: monday, ...request });
  expect([countDays(stay), priceStay(rates, stay).total]).toEqual([days, total]);
});

test("a part takes the price of the day on which most of it lies, or of the first on a tie", () => {
  const cheapWeekend = { ...rates, hourPrice: null, weekendPrice: 500 };
  const fromSunday = (time) => ({ from: "2027-04-25", to: "2027-04-26", start_time: time, end_time: time });
  expect(["23:30", "12:15", "12:00"].map((time) => priceStay(cheapWeekend, fromSunday(time)).total)).toEqual([
    1200, 1200, 500,
  ]);
});

test("the week lies where it saves the most", () => {
  // From a Saturday to the Tuesday ten days on: the week leaves the first weekend and the last two days out.
  const stay = wholeDays("2027-04-24", "2027-05-04");
  expect(priceStay({ ...rates, weekendPrice: 300 }, stay).total).toBe(2 * 300 + 6000 + 2 * 1200);
});

test("an event day comes on top of the week, is named, and leaves a month alone", () => {
  const withEvent = { ...rates, datePrices: [{ from: thursday, to: thursday, price: 2500 }] };
  expect(priceDetails(priceStay(withEvent, wholeDays(monday, "2027-04-25")))).toMatchObject({
    total: "85.00",
    breakdown: [{ kind: "week" }, { kind: "event_day", quantity: 1, amount: "25.00", dates: [thursday] }],
  });
  expect(priceStay(withEvent, timed("09:00", thursday, "10:00")).total).toBe(2500);
  expect(priceStay(withEvent, read({ from: monday, monthly: true, weekdays: "th" })).total).toBe(5200);
});

test("any price equals the plain model, and its lines add up", () => {
  const amount = (max) => fc.integer({ min: 1, max });
  const anyRates = fc.record({
    dayPrice: amount(4000),
    hourPrice: fc.option(amount(600), { freq: 3 }),
    weekendPrice: fc.option(amount(4000), { freq: 3 }),
    weekPrice: fc.option(amount(20_000), { freq: 3 }),
    monthPrice: amount(60_000),
    datePrices: fc.array(fc.tuple(fc.nat(2), amount(5000)), { maxLength: 6 }).map((events) =>
      events.map(([more, price], index) => ({
        from: dayAfter("2027-10-22", index * 4),
        to: dayAfter("2027-10-22", index * 4 + more),
        price,
      })),
    ),
  });
  const recurring = fc
    .oneof(anyPattern("2027-10-20"), anyMonthly("2027-10-20"))
    .map((request) => parseStay(request, new Date("2027-10-01")));
  fc.assert(
    fc.property(anyRates, fc.oneof(anyStay("2027-10-20", { maxDays: 69 }), recurring), (someRates, stay) => {
      const { lines, ...price } = priceStay(someRates, stay);
      expect(price).toEqual(plainPrice(someRates, stay));
      expect(lines.reduce((sum, line) => sum + line.quantity * line.unitPrice, 0)).toBe(price.total);
      expect(totalOfStay(someRates, stay, partsOf(stay))).toBe(price.total);
      expect(floorOfTotal(cut(stay)).at(someRates)).toBeLessThanOrEqual(price.total);
    }),
    { seed: 2, numRuns: 2000 },
  );
  const several = fc.array(fc.oneof(anyStay("2027-10-20", { maxDays: 69 }), recurring), {
    minLength: 1,
    maxLength: 3,
  });
  fc.assert(
    fc.property(anyRates, several, (someRates, all) => {
      const stays = all.filter(({ monthly }) => monthly === all[0].monthly);
      const cheapest = Math.min(...stays.map((stay) => priceStay(someRates, stay).total));
      expect(floorOfAny(stays.map(cut)).at(someRates)).toBeLessThanOrEqual(cheapest);
    }),
    { seed: 3, numRuns: 1000 },
  );
});
