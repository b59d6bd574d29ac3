import fc from "fast-check";
import { expect, test } from "vitest";
import { addDays, wallClock } from "@/lib/core/brussels-time";
import { formatStay } from "@/lib/core/format-stay";
import { monthAround, monthOf } from "@/lib/core/months";
import { parseStay } from "@/lib/core/parse-stay";
import { overlap } from "@/lib/core/periods";
import { countDays, fromNow, neededPeriods, periodsOf, stayQuery } from "@/lib/core/stay";
import { plainStretches } from "../support/plain-price";
import { anyMonthly, anyPattern } from "../support/stays";

// A Tuesday, 15:00 in Brussels.
const now = new Date("2027-01-05T14:00Z");
const commute = {
  from: "2027-01-11",
  to: "2027-04-11",
  weekdays: "tu,we,th",
  start_time: "8:00",
  end_time: "18:00",
};

test.each([
  [commute, "Tue–Thu, 08:00–18:00 · 13 weeks · 39 days · 12 Jan – 8 Apr"],
  [
    { ...commute, weekdays: ["FR", " mo"], to: "2027-01-22", except: "2027-01-15,2027-01-16" },
    "Mon, Fri, 08:00–18:00 · 2 weeks · 3 days · 11 Jan – 22 Jan · except 15 Jan",
  ],
  [{ from: "2027-01-31", monthly: "true" }, "Day and night · monthly from Sun 31 January"],
  [
    { from: "tomorrow", monthly: true, start_time: "18:00", end_time: "08:00" },
    "Every day, 18:00–08:00 · monthly from Wed 6 January",
  ],
])("%j is echoed in words", (request, words) => {
  expect(formatStay(parseStay(request, now), "en")).toBe(words);
});

test.each([
  [{ ...commute, weekdays: "tu,di" }, "invalid_input.weekday"],
  [{ ...commute, to: "2027-01-11" }, "invalid_input.no_weekday_in_range"],
  [{ ...commute, to: "2027-01-12", except: "2027-01-12" }, "invalid_input.no_days_left"],
  [{ ...commute, monthly: true }, "invalid_input.monthly_with_to"],
  [{ from: "today", monthly: "perhaps" }, "invalid_input.monthly"],
  [{ from: "today", except: "2027-01-05" }, "invalid_input.except"],
  [{ ...commute, weekdays: "mo,tu,we,th,fr,sa" }, "period_too_long.pattern"],
  [{ ...commute, weekdays: "mo", to: "2027-06-28" }, "too_far_ahead.days"],
  [{ ...commute, to: "9999-12-31" }, "too_far_ahead.days"],
  [{ from: "2027-06-01", monthly: true }, "too_far_ahead.monthly"],
  [{ ...commute, from: "today" }, "start_in_past.pattern"],
  [{ from: "2027-01-04", monthly: true, weekdays: "fr" }, "start_in_past.day"],
  [{ ...commute, to: "2027-01-01" }, "end_before_start.day"],
  [{ ...commute, end_time: "08:30" }, "invalid_time.too_short"],
  [{ ...commute, weekdays: "su", start_time: "02:30" }, "invalid_time.skipped"],
])("%j is refused", (request, reason) => {
  expect(() => parseStay(request, now)).toThrow(reason);
});

test("only a pattern's last period must end within the limit, and one that began too long ago can start tomorrow", () => {
  expect(countDays(parseStay({ ...commute, weekdays: "mo", to: "2027-06-27" }, now))).toBe(24);
  expect(fromNow({ ...parseStay(commute, now), from: "2027-01-05" }, now).from).toBe("2027-01-06");
});

test("a pattern's periods show its times on the clock across both clock changes, and it reads back as it is written", () => {
  const shown = (instant) => Date.parse(`${wallClock(instant).day}T${wallClock(instant).time}Z`);
  for (const [firstDay, asked] of [
    ["2027-03-10", now],
    ["2027-10-10", new Date("2027-10-01")],
  ]) {
    fc.assert(
      fc.property(fc.oneof(anyPattern(firstDay), anyMonthly(firstDay)), (request) => {
        const stay = parseStay(request, asked);
        expect(periodsOf(stay).map(({ start, end }) => [shown(start), shown(end)])).toEqual(
          plainStretches(stay),
        );
        expect(parseStay(stayQuery(stay), asked)).toEqual(stay);
      }),
      { seed: 3, numRuns: 200 },
    );
  }
});

test("monthly patterns that adjoin in the small hours overlap on no night", () => {
  const nightly = (start_time, end_time) =>
    neededPeriods(
      { from: "2027-03-01", to: "2027-05-31", weekdays: ["su"], monthly: true, start_time, end_time },
      now,
    );
  for (const [before, after] of [
    [nightly("00:00", "02:30"), nightly("02:30", "08:00")],
    [nightly("00:00", "01:45"), nightly("02:15", "08:00")],
  ]) {
    expect(before.at(-1).end > new Date("2027-11-01")).toBe(true);
    expect(before.filter((period) => after.some((other) => overlap(period, other)))).toEqual([]);
  }
});

test.each([
  ["2027-01-28", ["2027-02-27", "2027-03-27", "2027-04-27"]],
  ["2027-01-29", ["2027-02-28", "2027-03-28", "2027-04-28"]],
  ["2027-01-31", ["2027-02-28", "2027-03-30", "2027-04-30"]],
  ["2028-01-30", ["2028-02-29", "2028-03-29", "2028-04-29"]],
  ["2027-12-01", ["2027-12-31", "2028-01-31", "2028-02-29"]],
])("months from %s end on %j", (first, ends) => {
  expect([0, 1, 2].map((index) => monthOf(first, index).to)).toEqual(ends);
});

test("every day lies in exactly one month", () => {
  fc.assert(
    fc.property(fc.nat(400), fc.nat(900), (start, later) => {
      const first = addDays("2027-01-01", start);
      const day = addDays(first, later);
      const { index, from, to } = monthAround(first, day);
      expect(from <= day && day <= to).toBe(true);
      expect(monthOf(first, index + 1).from).toBe(addDays(to, 1));
    }),
    { seed: 4, numRuns: 1000 },
  );
});
