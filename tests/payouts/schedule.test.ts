import { expect, test } from "vitest";
import { schedulePayouts } from "@/lib/payouts/schedule";

test.each([
  [2000, 0, "2027-04-24T22:00:00Z"],
  [1999, 0, "2027-06-30T22:00:00Z"],
  [2500, 501, "2027-06-30T22:00:00Z"],
])("a share of %i cents, less a debt of %i, leaves at %s", (amount, debt, at) => {
  const share = { amount, endsAt: new Date("2027-04-22T22:00:00Z"), overdue: false };
  expect(schedulePayouts([share], debt, share.endsAt)).toEqual([{ at: new Date(at), shares: [share] }]);
});
