import { expect, test } from "vitest";
import { readDispute } from "@/lib/stripe/disputes";

test.each([
  ["under_review", [-1200], { state: "open", taken: 1200 }],
  ["won", [-1200], { state: "open", taken: 1200 }],
  ["won", [-1200, 1200], { state: "won", taken: 0 }],
  ["lost", [], { state: "open", taken: 0 }],
  ["lost", [-1200, 500], { state: "lost", taken: 700 }],
  ["prevented", [], { state: "won", taken: 0 }],
  ["prevented", [-1200], { state: "lost", taken: 1200 }],
])("a dispute that is %s after the movements %j is read as %j", async (status, amounts, reading) => {
  const balance_transactions = amounts.map((amount) => ({ amount }));
  const retrieve = async (id) => ({ object: "dispute", id, amount: 1200, status, balance_transactions });
  expect(await readDispute({ v1: { disputes: { retrieve } } }, "dp_1")).toMatchObject(reading);
});
