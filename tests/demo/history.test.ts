import { expect, test } from "vitest";
import { playHistory } from "@/cli/demo-history";
import { sampleCommuterEmail } from "@/demo/sample-accounts";
import { seedSamples } from "@/demo/seed-samples";
import { reconcile } from "@/lib/bookings/money/reconcile";
import { sweepRenewals } from "@/lib/bookings/monthly/sweep-renewals";
import { bookings } from "@/lib/bookings/tables";
import { documents } from "@/lib/invoices/tables";
import { sweepBalance } from "@/lib/payments/balance/sweep-balance";
import { reconciliationDifferences } from "@/lib/payments/tables";
import { reconcileTransfers } from "@/lib/payouts/reconcile-transfers";
import { searchSpots } from "@/lib/search/search-spots";
import { listProblems } from "@/lib/staff/finance/list-problems";
import { readFigures } from "@/lib/staff/finance/read-figures";
import { listCases } from "@/lib/staff/support/cases";
import { lookUp } from "@/lib/staff/support/look-up";
import { viewBooking } from "@/lib/staff/support/view-booking";
import { operator } from "../support/invoices";
import { runJobs } from "../support/jobs";
import { sandboxContext } from "../support/sandbox";

const context = sandboxContext({ settings: operator });
const actor = { kind: "operator" };

test("the sample history agrees with the sandbox, sends no mail, and leaves work for both roles", async () => {
  await seedSamples(context);
  await playHistory(context, context.sandbox);
  await runJobs(context);
  expect(context.inbox.mails()).toEqual([]);

  await reconcile(context);
  await reconcileTransfers(context);
  expect(await context.db.select().from(reconciliationDifferences)).toEqual([]);

  await sweepBalance(context);
  const { months, stripe } = await readFigures(context, { actor });
  expect(stripe).toMatchObject({ ours: context.sandbox.balance(), difference: 0 });
  expect(months.filter(({ fees }) => fees > 0).length).toBeGreaterThanOrEqual(4);
  expect(months.filter(({ revenue }) => revenue > 0).length).toBeGreaterThanOrEqual(4);
  expect(months.filter(({ paidOut }) => paidOut > 0).length).toBeGreaterThanOrEqual(3);
  expect((await listCases(context, { actor })).count).toBe(2);
  expect(await listProblems(context, { actor })).toMatchObject({
    refunds: [{ failure: "declined" }],
    disputes: [{ status: "open" }],
    alerts: [{ kind: "dashboard_refund" }],
  });
  const { spots } = await searchSpots(context, { destination: "Gare du Midi", from: "tomorrow" });
  expect(spots.filter(({ rating }) => rating).length).toBeGreaterThan(2);
  const ahead = (await context.db.select().from(bookings)).filter(
    ({ endsAt }) => endsAt > context.clock.now(),
  );
  expect(new Set(ahead.map(({ place }) => place.postcode))).toEqual(new Set(["9000"]));

  const issued = await context.db.select().from(documents);
  expect(new Set(issued.map(({ kind, month }) => (month ? "commission" : kind)))).toEqual(
    new Set(["invoice", "credit_note", "commission"]),
  );

  const hers = await lookUp(context, { actor, query: sampleCommuterEmail });
  const [weekly, monthly] = await Promise.all(
    hers.bookings.map(({ reference }) => viewBooking(context, { actor, reference })),
  );
  expect(new Set(weekly.days.map(({ state }) => state))).toEqual(new Set(["past", "left", "dropped"]));
  expect(monthly.plan).toMatchObject({ renews: true, method: { kind: "card" } });
  expect(monthly.plan.months.map(({ state }) => state)).toEqual(["paid", "paid", "paid"]);
  expect(monthly.timeline.filter(({ kind }) => kind === "transfer_paid")).toHaveLength(2);

  context.clock.advance({ days: 7 });
  await sweepRenewals(context);
  await runJobs(context);
  context.clock.advance({ days: 3 });
  await sweepRenewals(context);
  const { plan } = await viewBooking(context, { actor, reference: monthly.reference });
  expect(plan.months[3].state).toBe("paid");
}, 120_000);
