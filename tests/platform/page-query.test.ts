import { expect, test } from "vitest";
import { stayQuery } from "@/lib/core/stay";
import {
  monthlyInsteadOf,
  readQuery,
  restOfStay,
  shownStay,
  stayNoteOf,
  understoodStay,
} from "@/lib/web/page-query";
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

const plainForm = { from: "2027-05-04", to: "2027-05-13", weekdays: "tu,th", except: "2027-05-06" };

test.each([
  ["once", { from: "2027-05-04", to: "2027-05-13" }],
  ["weekly", plainForm],
  ["monthly", { from: "2027-05-04", weekdays: "tu,th", monthly: "true" }],
])("of a form without JavaScript, %s counts only its own fields", (repeat, asked) => {
  expect(stayQuery(understoodStay({ ...plainForm, repeat }, now))).toEqual(asked);
});

test("such a form's weekly stay lasts four weeks unless she says otherwise, and needs a weekday", () => {
  const query = { repeat: "weekly", from: "2027-05-04" };
  expect(understoodStay({ ...query, weekdays: "tu" }, now).to).toBe("2027-05-31");
  expect(understoodStay(query, now)).toBeUndefined();
  expect(shownStay(query, now).weekdays).toEqual([]);
});

test("the fields keep what can be read of a refused recurring stay", () => {
  expect(shownStay({ ...plainForm, weekdays: "TU, someday" }, now)).toMatchObject({
    weekdays: ["tu"],
    except: ["2027-05-06"],
  });
  expect(stayQuery(shownStay({ from: "2027-05-04", to: "2027-06-30", monthly: "true" }, now))).toEqual({
    from: "2027-05-04",
    monthly: "true",
  });
});

test("a long stay has a monthly one in its place, also when it is too long", () => {
  const monthly = { from: "2027-05-04", monthly: "true" };
  const insteadOf = (query) => stayQuery(monthlyInsteadOf({ from: "2027-05-04", ...query }, now));
  expect(insteadOf({ to: "2027-12-31", start_time: "09:00", end_time: "17:00" })).toEqual(monthly);
  expect(insteadOf({ ...plainForm, to: "2027-05-31" })).toEqual({ ...monthly, weekdays: "tu,th" });
  expect(monthlyInsteadOf(plainForm, now)).toBeUndefined();
});
