import { expect, test } from "vitest";
import { readQuery, restOfStay, shownStay, stayNoteOf } from "@/lib/web/page-query";
import { testStart } from "../support/clock";

const now = new Date(testStart);
const today = "2027-04-20";

test.each([
  [{}, null, "assumesToday"],
  [{ from: today, start_time: "10:00", end_time: "14:00" }, "10:00", undefined],
  [{ from: today, start_time: "09:30", end_time: "14:00" }, "10:00", "startsNow"],
])("a page for %j shows the start %s, and says why", (query, start, note) => {
  expect([shownStay(query, now).start_time, stayNoteOf(query, now)]).toEqual([start, note]);
  expect(restOfStay(query, now)).toBeUndefined();
});

test.each([
  [
    { from: today, start_time: "07:00", end_time: "14:00" },
    { start_time: "10:00", end_time: "14:00" },
  ],
  [
    { from: "2027-04-18", to: "2027-04-22" },
    { from: today, to: "2027-04-22" },
  ],
])("a page for %j, which began long ago, offers what is left", (query, rest) => {
  expect(restOfStay(query, now)).toMatchObject(rest);
});

test.each([
  { from: "2027-04-18" },
  { from: today, start_time: "07:00", end_time: "10:00" },
  { from: "soon" },
])("nothing is left of %j", (query) => expect(restOfStay(query, now)).toBeUndefined());

test("a repeated filter keeps all its values, anything else its first, and empty fields are absent", async () => {
  const given = { type: ["garage", "", "lot"], from: ["", today, "2027-05-01"], to: "" };
  expect(await readQuery(Promise.resolve(given))).toEqual({ type: "garage,lot", from: today });
});
