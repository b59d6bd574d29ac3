import fc from "fast-check";
import { expect, test } from "vitest";
import { timeOf } from "@/lib/core/brussels-time";
import { readOpeningHours } from "@/lib/core/typed-hours";
import { alwaysOpen } from "@/lib/core/weekly-hours";
import { priceWarnings } from "@/lib/listings/price-warnings";
import { notationOf, rulesOf, weekdays } from "@/lib/owners/listing/hour-rules";
import { listingWarnings } from "@/lib/owners/listing/listing-warnings";

const ghent = { latitude: 51.0535, longitude: 3.7215 };
const listing = {
  name: "Oprit",
  type: "driveway",
  street: "Kerkstraat",
  house_number: "5B",
  access_code: "Poort 4821#",
  opening_hours: alwaysOpen,
  latitude: 51.035,
  longitude: 3.705,
};

test.each(
  [
    [{ name: "Oprit Kerkstraat 5" }, ["house_number"]],
    [{ description: "Au n°5b, porte verte." }, ["house_number"]],
    [{ description: "5 minuten van het station, 2,5 m breed, €5, bus 55, 5 auto’s" }, []],
    [{ street: "Kerkstraat 5" }, ["street_number"]],
    [{ street: "5, rue Haute" }, ["street_number"]],
    [{ street: "11 Novemberlaan" }, []],
    [{ description: "Toets 48 21 in" }, ["access_code"]],
    [{ description: "Bel 0470/12.34.56" }, ["phone"]],
    [{ description: "+32 (0)9 123 45 67" }, ["phone"]],
    [{ description: "091234567" }, ["phone"]],
    [{ description: "Vrij 08.00-12.00 13.00-17.30" }, []],
    [{ opening_hours: readOpeningHours("Mo-Fr 08:00-17:30") }, ["empty_house"]],
    [{ opening_hours: readOpeningHours("Mo-Fr 08:00-17:30"), type: "lot" }, []],
    [{ latitude: 50.85, longitude: 4.35 }, ["pin_far"]],
  ].map(([change, warnings]) => ({ change, warnings })),
)("listing %# warns of $warnings", ({ change, warnings }) => {
  expect(listingWarnings({ ...listing, ...change }, { town: ghent })).toEqual(warnings);
});

test.each([
  [{ hour_price: 250, weekend_price: 800, week_price: 7600 }, []],
  [{ day_price: 300 }, []],
  [{ day_price: undefined, week_price: 9000 }, []],
  [{ day_price: 30 }, ["day_too_low €0.30 €3.00"]],
  [{ weekend_price: 100 }, ["weekend_too_low €1.00 €3.00"]],
  [{ hour_price: 1500 }, ["hour_too_high €15.00 €12.00"]],
  [{ week_price: 9000 }, ["week_too_high €90.00 €84.00"]],
  [{ weekend_price: 800, week_price: 8000 }, ["week_too_high €80.00 €76.00"]],
  [{ week_price: 600 }, ["week_too_low €6.00 €6.00"]],
  [{ week_price: 6000, month_price: 26_000 }, []],
  [{ week_price: 6000, month_price: 30_000 }, ["month_too_high €300.00 €260.00"]],
  [{ month_price: 1500 }, ["month_too_low €15.00 €84.00"]],
])("€12 a day with %j warns of %j", (prices, expected) => {
  const warnings = priceWarnings({ day_price: 1200, ...prices }, "en");
  expect(warnings.map(({ kind, amounts }) => `${kind} ${amounts.asked} ${amounts.paid}`)).toEqual(expected);
});

test("the hours form shows nights as she entered them", () => {
  expect(rulesOf(readOpeningHours("Mo-Fr 19:00-07:00"))).toEqual([
    { days: [0, 1, 2, 3, 4], start: "19:00", end: "07:00" },
  ]);
});

test("opening the hours form and saving it changes nothing", () => {
  const time = (min, max) =>
    fc.oneof(fc.constantFrom(min, max), fc.integer({ min, max })).map((quarter) => timeOf(quarter * 15));
  const rule = fc.record({
    days: fc.subarray(weekdays, { minLength: 1 }),
    start: time(0, 95),
    end: time(1, 96),
  });
  fc.assert(
    fc.property(fc.array(rule, { minLength: 1, maxLength: 4 }), (rules) => {
      const hours = readOpeningHours(notationOf(rules));
      expect(readOpeningHours(notationOf(rulesOf(hours)))).toBe(hours);
    }),
    { seed: 1, numRuns: 500 },
  );
});
