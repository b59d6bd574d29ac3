import fc from "fast-check";
import { expect, test } from "vitest";
import { addDays } from "@/lib/core/brussels-time";
import { languages } from "@/lib/core/language";
import { withDatePrice, writeDatePrices } from "@/lib/listings/date-prices";
import { checkListing } from "@/lib/listings/listing";
import { explainAppError } from "@/lib/platform/explain-error";
import { suiteContext } from "../support/context";
import { newOwner, sheet } from "./support";

const context = suiteContext();
const clean = "2027-05-01=25.50; 2027-07-20..2027-07-22=30.00";
const everyOtherDay = (count) =>
  Array.from({ length: count }, (_, index) => `${addDays("2027-01-01", 2 * index)}=25.00`).join("; ");

test.each([
  clean,
  "2027-07-20..2027-07-22=30;2027-05-01=25,5;",
  "2027-05-01=25,50, 2027-07-20..2027-07-22=30",
  "2027-05-01=25,50,2027-07-20..2027-07-22=30",
  "2027-05-01 = € 25,50\r\n2027-07-20\u00a0…\u00a02027-07-22 = 30,-",
  "2027/5/1: 25.50 EUR | 2027/7/20 – 2027/7/22: 30",
  "01/05/2027=25,50; 20/07/2027-22/07/2027=30",
  "1-5-2027 €25,50, 20-7-2027 t/m 22-7-2027 €30",
  "1.5.2027=25,50; 20.7.2027 bis 22.7.2027=30",
  "2027-05-01=25,50 €, 2027-07-20, 2027-07-21, 2027-07-22=30 €",
  "2027-05-01=25.5; 2027-07-20..2027-07-22=30; 2027-07-21=30",
])("%j is read as the clean form", (date_prices) => {
  const { values, problems } = checkListing({ date_prices });
  expect(problems).toEqual([]);
  expect(writeDatePrices(values.date_prices)).toBe(clean);
});

test.each([
  ["2027-05-01..2027-05-09=25; 2027-05-09=30", "listing_dates_overlap", "2027-05-09"],
  ["2027-05-01=25; 2027-07-04..2027-07-02=30", "listing_dates_reversed", "2027-07-04..2027-07-02"],
  ["2027-02-29=25", "listing_dates_unknown", "2027-02-29"],
  ["05/13/2027=25", "listing_dates_unknown", "05/13/2027"],
  ["01/05/2027=25", "listing_dates_ambiguous", "2027-05-01"],
  ["2027-05-01", "listing_dates_no_price", "2027-05-01"],
  ["46508", "listing_dates", "46508"],
  ["1/5=25", "listing_dates", "1/5=25"],
  ["2027-05-01=25 2027-05-02=30", "listing_dates", "2027-05-01=25 2027"],
  ["2027-05-01=25; 2027-05-02=free", "listing_price", "“free”"],
  ["2027-05-01=0", "listing_price_range", "“0”"],
  ["2027-05-01=1.000", "listing_ambiguous", "1.000"],
  [everyOtherDay(201), "listing_dates_many", "200"],
])("refusal %#", (date_prices, reason, named) => {
  const { problems } = checkListing({ date_prices });
  expect(problems).toMatchObject([{ reason, details: { field: "date_prices" } }]);
  const sentences = languages.map((language) => explainAppError(problems[0], language).detail);
  expect(new Set(sentences).size).toBe(4);
  expect(explainAppError(problems[0], "en").detail).toContain(named);
});

test("as many as the limit are read", () => {
  expect(checkListing({ date_prices: everyOtherDay(200) }).values.date_prices).toHaveLength(200);
});

test("after any changes each day has the price that it was given last, and the text reads back", () => {
  const day = (offset) => addDays("2027-02-20", offset);
  const change = fc.tuple(fc.nat(15), fc.nat(5), fc.constantFrom(null, 2500, 3000));
  fc.assert(
    fc.property(fc.array(change), (changes) => {
      const expected = new Array(21).fill(null);
      let prices = [];
      for (const [first, more, price] of changes) {
        expected.fill(price, first, first + more + 1);
        prices = withDatePrice(prices, { from: day(first), to: day(first + more) }, price);
      }
      const priceOn = (date) => prices.find(({ from, to }) => from <= date && date <= to)?.price ?? null;
      expect(expected.map((_, offset) => priceOn(day(offset)))).toEqual(expected);
      expect(checkListing({ date_prices: writeDatePrices(prices) }).values.date_prices ?? []).toEqual(prices);
    }),
    { seed: 15 },
  );
});

test("an import keeps the prices that it has no column for, and clears those of an empty cell", async () => {
  const owner = newOwner(context);
  await owner.import(sheet({ month_price: "150", date_prices: `"${clean}"` }));
  await owner.import(sheet({ day_price: "14" }));
  expect(await owner.export()).toContain(`,14.00,,,,150.00,"${clean}",`);
  await owner.import(sheet({ month_price: "", date_prices: "" }));
  expect(await owner.spot()).toMatchObject({ month_price: null, date_prices: null });
});

test("dates that are over are not saved, and the report says so", async () => {
  const owner = newOwner(context);
  const report = await owner.import(sheet({ date_prices: "2026-05-01=25, 2027-05-01=30" }), {
    language: "en",
  });
  expect(report.prices.details).toEqual([expect.stringMatching(/^Row 2: .*has passed.*2026-05-01=25/)]);
  expect((await owner.spot()).date_prices).toEqual([{ from: "2027-05-01", to: "2027-05-01", price: 3000 }]);
});

test("dates whose semicolons are not quoted never end up in the next column", async () => {
  const report = await newOwner(context).import(sheet({ date_prices: clean, description: "" }), {
    language: "en",
  });
  expect(report.problems).toMatchObject([
    { column: "date_prices", detail: expect.stringContaining("one cell") },
  ]);
});
