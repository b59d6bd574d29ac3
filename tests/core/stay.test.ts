import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { formatStay } from "@/lib/core/format-stay";
import { languages } from "@/lib/core/language";
import { parseStay } from "@/lib/core/parse-stay";
import {
  countDays,
  neededPeriods,
  periodOf,
  quarterMs,
  startOfQuarter,
  stayDuring,
  stayQuery,
  wallClockMinutes,
} from "@/lib/core/stay";
import { explainAppError } from "@/lib/platform/explain-error";
import { testStart } from "../support/clock";
import { anyStay } from "../support/stays";

const now = new Date(testStart);
const timed = (from, start_time, end_time, to = from) => ({ from, to, start_time, end_time });
const instants = (input, at) =>
  Object.values(periodOf(parseStay(input, new Date(at)))).map((d) => d.toISOString());

function errorOf(input, at = now) {
  try {
    parseStay(input, at);
  } catch (error) {
    return error;
  }
  throw new Error("The stay was accepted");
}

describe("days", () => {
  test("the same date twice is one day, from midnight to midnight in Brussels", () => {
    const stay = parseStay({ from: "2027-04-22", to: "2027-04-22" }, now);
    expect(countDays(stay)).toBe(1);
    expect(instants(stay, now)).toEqual(["2027-04-21T22:00:00.000Z", "2027-04-22T22:00:00.000Z"]);
  });

  test("null and the empty string mean absent", () => {
    expect(parseStay({ from: "2027-04-22", to: "", start_time: null, end_time: " " }, now)).toEqual(
      timed("2027-04-22", null, null),
    );
  });

  test("today and tomorrow follow Brussels, where it may already be past midnight", () => {
    const stay = parseStay({ from: "today", to: "Tomorrow" }, new Date("2027-04-20T22:30Z"));
    expect(stay).toMatchObject({ from: "2027-04-21", to: "2027-04-22" });
  });

  test("a stay until midnight does not touch the next day", () => {
    expect(parseStay(timed("2027-04-22", "18:00", "00:00", "2027-04-23"), now)).toEqual(
      timed("2027-04-22", "18:00", "24:00"),
    );
  });

  test("the longest and the furthest stay are accepted", () => {
    expect(countDays(parseStay({ from: "2027-04-22", to: "2027-06-30" }, now))).toBe(70);
    expect(parseStay({ from: "2027-10-07" }, now).to).toBe("2027-10-07");
  });

  test("a stay under way needs the spot from the current quarter hour", () => {
    for (const input of [{ from: "today" }, timed("today", "10:00", "11:00")]) {
      expect(neededPeriods(parseStay(input, now), now)[0].start).toEqual(new Date("2027-04-20T08:00Z"));
    }
  });
});

test.each([
  [timed("2027-04-22", "19:00", "01:00"), timed("2027-04-22", "19:00", "01:00", "2027-04-23")],
  [{ from: "2027-04-22", start_time: "18:00", end_time: "00:00" }, timed("2027-04-22", "18:00", "24:00")],
  [timed("today", "now", "18:00"), timed("2027-04-20", "10:00", "18:00")],
  [timed("2027-04-22", "9:00", "17:00:00"), timed("2027-04-22", "09:00", "17:00")],
  [timed("2027-04-22", "18:00", "23:59"), timed("2027-04-22", "18:00", "24:00")],
  [timed("today", " Now", "10:30"), timed("2027-04-20", "09:30", "10:30")],
  [timed("2027-04-22", "9h30", " 17u"), timed("2027-04-22", "09:30", "17:00")],
  [{ from: "2027-04-22T09:00:00+02:00", end_time: "17:00" }, timed("2027-04-22", "09:00", "17:00")],
  [{ from: "2027-04-22T09:00:00 02:00" }, timed("2027-04-22", "09:00", "24:00")],
  [{ from: "2027-04-22T22:10:31.5Z", to: "2027-04-23T08:05" }, timed("2027-04-23", "00:00", "08:15")],
  [{ from: "2027-04-22T00:00", to: "2027-04-22T23:59:59" }, timed("2027-04-22", "00:00", "24:00")],
  [{ from: "2027-04-22T00:00", to: "2027-04-22T00:00" }, timed("2027-04-22", "00:00", "24:00")],
  [{ from: "today", to: "2027-04-20T18:00:00+0200" }, timed("2027-04-20", "10:00", "18:00")],
  [timed("2027-04-22T00:00:00Z", "09:00", "17:00"), timed("2027-04-22", "09:00", "17:00")],
])("%j is read as it was meant", (input, stay) => {
  expect(parseStay(input, now)).toEqual(stay);
});

describe("a start that has just passed", () => {
  test.each([
    ["10:20", timed("2027-04-20", "10:00", "14:00"), timed("2027-04-20", "10:15", "14:00")],
    ["11:14", timed("2027-04-20", "10:00", "14:00"), timed("2027-04-20", "11:00", "14:00")],
    ["10:50", timed("2027-04-20", "10:00", "11:15"), timed("2027-04-20", "10:15", "11:15")],
    ["00:05", timed("2027-04-19", "23:45", "03:00"), timed("2027-04-20", "00:00", "03:00")],
    ["00:05", { from: "2027-04-19", to: "2027-04-21" }, timed("2027-04-20", null, null, "2027-04-21")],
  ])("at %s, %j starts now and lasts an hour at least", (time, input, stay) => {
    expect(parseStay(input, new Date(`2027-04-20T${time}+02:00`))).toEqual(stay);
  });

  test("keeps its end, and reads the same when it is sent again, also as the clocks change", () => {
    const anyTimed = fc.constantFrom("2027-03-27", "2027-10-30").chain((day) =>
      fc.tuple(fc.integer({ min: 88, max: 110 }), fc.integer({ min: 5, max: 20 })).map(([first, length]) => {
        const at = (quarter) => new Date(Date.parse(day) + quarter * quarterMs);
        return stayDuring({ start: at(first), end: at(first + length) });
      }),
    );
    fc.assert(
      fc.property(anyTimed, fc.nat(59), (asked, minutes) => {
        fc.pre(wallClockMinutes(asked) > 0);
        const { start, end } = periodOf(asked);
        const later = new Date(start.getTime() + minutes * 60_000);
        const stay = parseStay(asked, later);
        expect(neededPeriods(stay, later)).toEqual([{ start: startOfQuarter(later), end }]);
        expect(parseStay(stay, later)).toEqual(stay);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

describe("clock changes", () => {
  test("an afternoon on the day that summer time starts", () => {
    expect(instants(timed("2027-03-28", "13:00", "18:00"), "2027-03-01")).toEqual([
      "2027-03-28T11:00:00.000Z",
      "2027-03-28T16:00:00.000Z",
    ]);
  });

  test("a repeated time is its first occurrence as a start and its second as an end", () => {
    expect(instants(timed("2027-10-31", "02:15", "02:45"), "2027-10-01")).toEqual([
      "2027-10-31T00:15:00.000Z",
      "2027-10-31T01:45:00.000Z",
    ]);
  });

  test.each([
    ["02:30", "05:00", "skipped"],
    ["00:00", "02:00", "skipped"],
    ["01:30", "03:00", "too_short"],
  ])("%s to %s in the night that skips an hour is refused", (start, end, reason) => {
    expect(errorOf(timed("2027-03-28", start, end), new Date("2027-03-01"))).toMatchObject({
      code: "invalid_time",
      reason,
    });
  });
});

describe.each([
  [{}, "invalid_date", "from"],
  [{ from: "22/04/2027" }, "invalid_date", "from"],
  [{ from: "2027-02-30" }, "invalid_date", "from"],
  [{ from: 20270422 }, "invalid_date", "from"],
  [{ from: "2027-04-22", to: "2027-04-22T25:00" }, "invalid_date", "to"],
  [{ from: "2027-04-19" }, "start_in_past", "from"],
  [{ from: "0000-01-01" }, "start_in_past", "from"],
  [timed("today", "08:45", "12:00"), "start_in_past", "start_time"],
  [timed("today", "09:00", "10:00"), "start_in_past", "start_time"],
  [{ from: "2027-04-19", to: "2027-04-22" }, "start_in_past", "from"],
  [timed("2027-04-22T09:00+02:00", "10:00", "12:00", "2027-04-22"), "invalid_time", "start_time"],
  [timed("2027-04-22", "09:00", "09:00"), "invalid_time", "end_time"],
  [{ from: "2027-04-23", to: "2027-04-22" }, "end_before_start", "to"],
  [{ from: "2027-04-22T22:00", to: "2027-04-22T01:00" }, "end_before_start", "end_time"],
  [{ from: "2027-04-22", to: "2027-07-01" }, "period_too_long", "to"],
  [{ from: "2027-10-08" }, "too_far_ahead", "to"],
  [{ from: "9999-12-31" }, "too_far_ahead", "to"],
  [{ from: "2027-04-22", start_time: "09:00" }, "invalid_time", "end_time"],
  [timed("tomorrow", "now", "18:00"), "invalid_time", "start_time"],
  [timed("2027-04-22", "09:10", "12:00"), "invalid_time", "start_time"],
  [timed("2027-04-22", "24:00", "12:00", "2027-04-23"), "invalid_time", "start_time"],
  [timed("2027-04-22", "09:00", "24:15"), "invalid_time", "end_time"],
  [timed("2027-04-22", "09:00", "09:45"), "invalid_time", "end_time"],
])("%j", (input, code, field) => {
  test(`is ${code}, explained in each language`, () => {
    const explanations = languages.map((language) => explainAppError(errorOf(input), language));
    expect(new Set(explanations.map(({ detail }) => detail)).size).toBe(4);
    for (const explanation of explanations) {
      expect(explanation).toMatchObject({ code, field });
      if (code !== "invalid_time") expect(explanation.detail).toContain("2027-04-20");
    }
  });
});

test("a stay survives a trip through a URL and through its instants", () => {
  fc.assert(
    fc.property(anyStay("2027-10-20"), (stay) => {
      expect(parseStay(stayQuery(stay), new Date("2027-10-01"))).toEqual(stay);
      expect(periodOf(stayDuring(periodOf(stay)))).toEqual(periodOf(stay));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  [{ from: "2027-04-22" }, "fr", "jeu. 22 avril · 1 jour"],
  [{ from: "2027-04-22", to: "2027-04-23" }, "nl", "do 22 april – vr 23 april · 2 dagen"],
  [timed("2027-04-22", "12:00", "18:00"), "de", "Do. 22. April · 12:00–18:00"],
  [
    timed("2027-04-22", "22:00", "01:15", "2027-04-23"),
    "en",
    "Thu 22 April 22:00 – Fri 23 April 01:15 · 3 hours 15 minutes",
  ],
  [timed("2027-04-22", "22:00", "02:00"), "en", "Thu 22 April 22:00 – Fri 23 April 02:00 · 4 hours"],
  [
    timed("2027-04-22", "09:00", "11:00", "2027-04-25"),
    "nl",
    "do 22 april 09:00 – zo 25 april 11:00 · 3 dagen 2 uur",
  ],
])("%j reads well in %s", (input, language, words) => {
  expect(formatStay(parseStay(input, now), language)).toBe(words);
});
