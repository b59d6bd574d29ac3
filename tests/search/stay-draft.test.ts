import fc from "fast-check";
import { expect, test } from "vitest";
import { readDraft } from "@/components/search/stay-draft";
import { addDays, timeOf } from "@/lib/core/brussels-time";
import { fromNow, stayQuery, weekdayCodes, wholeDays } from "@/lib/core/stay";
import { understoodStay } from "@/lib/web/page-query";
import { testStart } from "../support/clock";

const now = new Date(testStart);
const today = "2027-04-20";

const quarter = (min, max) => fc.integer({ min, max }).map((count) => timeOf(15 * count));
const drafts = fc
  .record({
    ahead: fc.oneof(fc.nat(2), fc.nat(175)),
    length: fc.oneof(fc.integer({ min: -2, max: 8 }), fc.nat(175)),
    hours: fc.option(fc.record({ start_time: quarter(0, 95), end_time: quarter(1, 96) })),
    weekdays: fc.option(fc.subarray([...weekdayCodes], { minLength: 1 }), { nil: undefined }),
    monthly: fc.boolean(),
  })
  .map(({ ahead, length, hours, weekdays, monthly }) => ({
    ...wholeDays(addDays(today, ahead), addDays(today, ahead + length)),
    ...((weekdays || !monthly) && hours),
    weekdays,
    monthly: monthly || undefined,
  }));

test("the sheet confirms exactly the stays that the server accepts, and reads them alike", () => {
  fc.assert(
    fc.property(drafts, (draft) => {
      const { stay } = readDraft(draft, now);
      expect(stay && fromNow(stay, now)).toEqual(understoodStay(stayQuery(draft), now));
    }),
    { seed: 15, numRuns: 1000 },
  );
});

test.each([
  [{ weekdays: [] }, "noWeekday"],
  [{ to: "" }, "noDay"],
  [{ from: "0002-05-04" }, "passed"],
  [{ to: "9999-05-04" }, "tooFar"],
  [{ weekdays: ["mo"] }, "noDayInRange"],
  [{ weekdays: [...weekdayCodes], to: "2027-08-01" }, "tooLong"],
])("a weekly draft with %j has the problem %s", (changes, problem) => {
  const draft = { ...wholeDays("2027-05-04", "2027-05-06"), weekdays: ["tu"], ...changes };
  expect(readDraft(draft, now)).toEqual({ problem });
});
