import { beforeAll, describe, expect, test } from "vitest";
import { audit } from "../simulation/audit";
import { simulateCrashes } from "../simulation/simulate-crashes";
import { simulateFaults } from "../simulation/simulate-faults";
import { simulateMonths } from "../simulation/simulate-months";
import { engines } from "../support/database";

const timeout = 900_000;

describe("after a run full of faults", () => {
  const wanted = [
    "extensions paid",
    "overstays",
    "moves paid",
    "moves refunded",
    "days dropped",
    "answers overtaken",
  ];
  let run = null;
  beforeAll(async () => {
    run = await simulateFaults({ bookings: 80, seed: "quick", wanted });
  }, timeout);

  test("every promise holds", () => {
    expect(run.breaches).toEqual([]);
    for (const name of [
      ...wanted,
      "patterns confirmed",
      "monthly stays confirmed",
      "refunds",
      "invoices",
      "credit notes",
      "documents for commission",
      "transfers",
      "own payouts",
      "webhooks lost",
    ])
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
    ["everyOverstayFair", ({ overstays }) => Object.assign(overstays[0], { price: 1e6 })],
    ["ledgerEqualsSandbox", ({ lines }) => lines.pop()],
    ["ledgerEqualsSandbox", ({ stripe }) => stripe.balance++],
    ["ledgerEqualsSandbox", ({ stripe }) => stripe.payouts.push({ amount: 1 })],
    [
      "ledgerEqualsSandbox",
      ({ lines }) =>
        Object.assign(
          lines.find((line) => line.account === "stripe_fees" && line.booking_id),
          { booking_id: null },
        ),
    ],
    [
      "everyMoveFair",
      ({ orders }) => orders.map((order) => Object.assign(order, { total: order.total - 50 })),
    ],
    [
      "everyMoveFair",
      ({ bookings }) => bookings.map((row) => Object.assign(row, { code_shown_at: new Date(0) })),
    ],
    ["everySeriesWhole", ({ documents }) => documents.shift()],
    ["everySeriesWhole", ({ documents }) => documents.push(documents[0])],
    ["invoicesEqualPayments", ({ documents }) => documents.splice(0)],
    [
      "invoicesEqualPayments",
      ({ documents }) => documents.map((row) => Object.assign(row, { kind: "invoice" })),
    ],
    ["commissionInvoiced", ({ commission }) => commission[0].amount++],
    ["everyDocumentDelivered", ({ peppol }) => peppol.push(peppol[0])],
    ["everyDocumentDelivered", ({ mails }) => mails.splice(0)],
    ["everyAnswerKept", ({ bookings }) => bookings.map((row) => Object.assign(row, { token: "lost" }))],
  ])("%s notices records that were tampered with", (check, tamper) => {
    const records = structuredClone(run.records);
    tamper(records);
    expect(audit(records, run.witness)).toContainEqual(expect.stringMatching(`^${check}:`));
  });
});

describe("after monthly stays full of faults", () => {
  let run = null;
  beforeAll(async () => {
    run = await simulateMonths({
      stays: 8,
      months: 3,
      seed: "quick",
      kills: engines[0] === "postgres" ? 1 : 0,
    });
  }, timeout);

  test("every promise holds", () => {
    expect(run.breaches).toEqual([]);
    for (const name of ["months collected", "cards declined", "transfers", "webhooks lost"])
      expect(run.counts[name], name).toBeGreaterThan(0);
    expect(run.counts["stays that had every month"]).toBeGreaterThanOrEqual(3);
  });

  // Each is done to a stay that was spared all trouble, and to the charge for its second month.
  test.each([
    ["noMonthChargedTwice", ({ stripe, charge }) => stripe.charges.push({ ...charge, id: "ch_again" })],
    ["noMonthChargedAfterAStop", ({ plan }) => Object.assign(plan, { stoppedAt: new Date("2027-02-05") })],
    ["noMonthChargedAfterAStop", ({ booking }) => Object.assign(booking, { last_day: "2027-02-28" })],
    ["noMonthUnbilled", ({ stripe, charge }) => stripe.charges.splice(stripe.charges.indexOf(charge), 1)],
    ["onlyAgreedPricesCharged", ({ charge }) => charge.amount++],
    ["everyRenewalAnnounced", ({ mails }) => mails.splice(0)],
    [
      "everyRenewalAnnounced",
      ({ charge }) => Object.assign(charge, { created: Date.UTC(2027, 1, 17) / 1000 }),
    ],
    ["noStayEndedWithoutCause", ({ booking }) => Object.assign(booking, { last_day: "2027-02-28" })],
    [
      "closuresCredited",
      ({ closures, booking }) => closures.push({ ...booking, from: "2027-03-01", to: "2027-03-07" }),
    ],
    ["ownersPaidEachMonth", ({ stripe }) => stripe.transfers.splice(0)],
    [
      "noSpaceOversold",
      ({ bookings, booking }) => {
        // Strangers get her time months after the last that she has paid.
        const stay = { from: "2027-09-06", to: "2027-09-12" };
        bookings.push({ ...booking, stay, reference: "ONE" }, { ...booking, stay, reference: "TWO" });
        booking.last_day = null;
      },
    ],
  ])("%s notices records that were tampered with", (check, tamper) => {
    const { count: _, ...seen } = run.witness;
    const [records, witness] = structuredClone([run.records, seen]);
    const [plan] = witness.plans.values();
    const booking = records.bookings.find(({ id }) => id === plan.id);
    const [, charge] = records.stripe.charges.filter(({ metadata }) => metadata.booking === plan.reference);
    tamper({ ...records, ...witness, plan, booking, charge });
    expect(audit(records, witness)).toContainEqual(expect.stringMatching(`^${check}:`));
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
