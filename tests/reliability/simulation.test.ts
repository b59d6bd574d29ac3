import { beforeAll, describe, expect, test } from "vitest";
import { audit } from "../simulation/audit";
import { simulateCrashes } from "../simulation/simulate-crashes";
import { simulateFaults } from "../simulation/simulate-faults";
import { engines } from "../support/database";

const timeout = 900_000;

describe("after a run full of faults", () => {
  let run = null;
  beforeAll(async () => {
    run = await simulateFaults({ bookings: 80, seed: "quick" });
  }, timeout);

  test("every promise holds", () => {
    expect(run.breaches).toEqual([]);
    for (const name of ["extensions paid", "refunds", "transfers", "webhooks lost"])
      expect(run.counts[name], name).toBeGreaterThan(0);
  });

  const withStatus = (rows, wanted) => rows.find(({ status }) => status === wanted);
  test.each([
    ["noSpaceOversold", ({ bookings }) => bookings.push(...Array(3).fill(withStatus(bookings, "confirmed")))],
    ["everyPaymentBookedOrRefunded", ({ stripe }) => stripe.refunds.splice(0)],
    [
      "nothingPaidTwice",
      ({ stripe }) => stripe.refunds.push(...stripe.charges.map(({ id }) => ({ charge: id, amount: 1 }))),
    ],
    ["nothingPaidTwice", ({ stripe }) => stripe.transfers.push(stripe.transfers[0])],
    ["everyOwnerPaid", ({ stripe }) => Object.assign(stripe.transfers[0], { destination: "acct_other" })],
    ["noHoldStuck", ({ bookings }) => Object.assign(withStatus(bookings, "expired"), { status: "held" })],
    [
      "everyMailSent",
      (records) =>
        Object.assign(records, {
          mails: records.mails.filter(({ to }) => to !== withStatus(records.bookings, "confirmed").email),
        }),
    ],
    [
      "everyLossMailed",
      ({ stripe }) =>
        stripe.disputes.push(
          ...stripe.charges.map(({ id }) => ({ charge: id, balance_transactions: [{ amount: -1 }] })),
        ),
    ],
    ["ledgerEqualsSandbox", ({ lines }) => lines.pop()],
    ["everyAnswerKept", ({ bookings }) => bookings.splice(0, 10)],
  ])("%s notices records that were tampered with", (check, tamper) => {
    const records = structuredClone(run.records);
    tamper(records);
    expect(audit(records, run.witness)).toContainEqual(expect.stringMatching(`^${check}:`));
  });
});

test("a fault planted in the app is found", { timeout }, async () => {
  // It takes Stripe's word for a payment that Stripe never gave.
  function sabotage({ stripe }) {
    const { readSession } = stripe;
    stripe.readSession = async (id) => ({ ...(await readSession(id)), state: "paid" });
  }
  const { breaches } = await simulateFaults({ bookings: 15, seed: "quick", sabotage });
  for (const check of ["everyPaymentBookedOrRefunded", "ledgerEqualsSandbox"])
    expect(breaches).toContainEqual(expect.stringMatching(`^${check}:`));
});

test.each(engines)("every promise holds after kill -9 on %s", { timeout }, async (engine) => {
  const { breaches, counts } = await simulateCrashes({ bookings: 30, kills: 2, seed: "quick", engine });
  expect(breaches).toEqual([]);
  expect(counts["bookings confirmed"]).toBeGreaterThanOrEqual(25);
  expect(counts["requests cut off"]).toBeGreaterThan(0);
});
