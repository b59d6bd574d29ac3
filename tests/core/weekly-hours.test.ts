import fc from "fast-check";
import { expect, test } from "vitest";
import { periodOf } from "@/lib/core/stay";
import { isOpenDuring, readOpeningHours, writeOpeningHours } from "@/lib/core/weekly-hours";

test.each([
  ["", null],
  ["24/7", null],
  ["Mo-Su 00:00-24:00", null],
  ["mo – fr 8:00 - 17:30 ;", "Mo-Fr 08:00-17:30"],
  ["Mo-Fr 08:00-17:30; Sa,Su 00:00-24:00", "Mo-Fr 08:00-17:30; Sa-Su 00:00-24:00"],
  ["19:00-07:00", "Mo-Su 00:00-07:00,19:00-24:00"],
  ["Su 19:00-07:00", "Mo 00:00-07:00; Su 19:00-24:00"],
  ["Sa-Mo 08:00-12:00, 13:00-00:00", "Mo 08:00-12:00,13:00-24:00; Sa-Su 08:00-12:00,13:00-24:00"],
])("%j is read as %j", (typed, tidy) => {
  expect(writeOpeningHours(readOpeningHours(typed))).toBe(tidy);
});

test.each(["Mo-Fr", "weekdays 08:00-17:00", "Mo 08:10-17:00", "Mo 08:00-25:00", "Mo-We-Fr 08:00-09:00", ";"])(
  "%j is not understood",
  (typed) => expect(readOpeningHours(typed)).toBeUndefined(),
);

test("any hours are written so that they read back the same", () => {
  const runs = fc.array(fc.integer({ min: 1, max: 150 }), { minLength: 1, maxLength: 20 });
  fc.assert(
    fc.property(runs, (lengths) => {
      const mask = lengths.map((length, index) => (index % 2 ? "0" : "1").repeat(length)).join("");
      const week = mask.padEnd(672, "0").slice(0, 672);
      expect(readOpeningHours(writeOpeningHours(week))).toBe(week);
    }),
    { seed: 3 },
  );
});

test.each([
  ["Mo-Fr 08:00-17:30", "2027-04-20", "08:00", "2027-04-20", "17:30", true],
  ["Mo-Fr 08:00-17:30", "2027-04-20", "17:00", "2027-04-20", "18:00", false],
  ["Mo-Fr 08:00-17:30", "2027-04-20", "09:00", "2027-04-21", "12:00", false],
  ["Su 19:00-07:00", "2027-04-25", "22:00", "2027-04-26", "07:00", true],
  ["Sa 19:00-07:00", "2027-03-27", "19:00", "2027-03-28", "07:00", true],
  ["Sa 19:00-07:00", "2027-10-30", "19:00", "2027-10-31", "07:00", true],
  ["Sa 19:00-07:00", "2027-10-30", "19:00", "2027-10-31", "07:15", false],
])("%s, from %s %s to %s %s: %s", (hours, from, start_time, to, end_time, open) => {
  expect(isOpenDuring(readOpeningHours(hours), periodOf({ from, to, start_time, end_time }))).toBe(open);
});
