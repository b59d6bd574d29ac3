import { expect, test } from "vitest";
import { playHistory } from "@/cli/demo-history";
import { seedSamples } from "@/demo/seed-samples";
import { reconcile } from "@/lib/bookings/money/reconcile";
import { bookings } from "@/lib/bookings/tables";
import { reconciliationDifferences } from "@/lib/payments/tables";
import { reconcileTransfers } from "@/lib/payouts/reconcile-transfers";
import { searchSpots } from "@/lib/search/search-spots";
import { listProblems } from "@/lib/staff/finance/list-problems";
import { readFigures } from "@/lib/staff/finance/read-figures";
import { listCases } from "@/lib/staff/support/cases";
import { runJobs } from "../support/jobs";
import { sandboxContext } from "../support/sandbox";

const context = sandboxContext();
const actor = { kind: "operator" };

test("the sample history agrees with the sandbox, sends no mail, and leaves work for both roles", async () => {
  await seedSamples(context);
  await playHistory(context, context.sandbox);
  await runJobs(context);
  expect(context.inbox.mails()).toEqual([]);

  await reconcile(context);
  await reconcileTransfers(context);
  expect(await context.db.select().from(reconciliationDifferences)).toEqual([]);

  const { months } = await readFigures(context, { actor });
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
}, 120_000);
