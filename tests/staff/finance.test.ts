import { text } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { cancelBooking } from "@/lib/bookings/changes/cancel-booking";
import { lanes } from "@/lib/jobs/tasks";
import { reconciliationDifferences } from "@/lib/payments/tables";
import { compareOwnerTotals } from "@/lib/staff/finance/compare-owner-totals";
import { exportLedger, exportOwnerTotals } from "@/lib/staff/finance/export-books";
import { retryFailedJob } from "@/lib/staff/finance/failed-jobs";
import { listProblems } from "@/lib/staff/finance/list-problems";
import { readFigures } from "@/lib/staff/finance/read-figures";
import {
  dismissAlert,
  retryFailedRefund,
  retryFailedTransfer,
  settleDifference,
} from "@/lib/staff/finance/resolve-problems";
import { refundDriver } from "@/lib/staff/support/refund-driver";
import { describeEffects, describeSubject, describeTask } from "@/lib/staff/wording";
import { booksOf } from "../bookings/support";
import { userActor, visitor } from "../support/actors";
import { deliverWebhooks, paidBooking } from "../support/bookings";
import { runJobs } from "../support/jobs";
import { onboard, runPayouts } from "../support/payouts";
import { sandboxContext } from "../support/sandbox";
import { addSpot } from "../support/spots";
import { act, auditOf, staff } from "./support";

const context = sandboxContext();
const asFinance = async (useCase, input = {}) =>
  useCase(context, { ...input, actor: await staff(context, "finance") });
const rowsOf = async (useCase, input) =>
  parse(await text((await asFinance(useCase, input)).lines), { columns: true });

test("figures and ledger count an amount on its day in Brussels", async () => {
  context.clock.set("2026-01-31T22:30:00Z");
  const { reference } = await paidBooking(context, { from: "2026-02-05" });
  context.clock.advance({ hours: 1 });
  await act(context, refundDriver, { reference, amount: "2", reason: "Late", borne_by: "platform" });
  expect((await asFinance(readFigures)).months.slice(-2)).toMatchObject([
    {
      month: "2026-01",
      charged: 1200,
      refunded: 0,
      revenue: 1200,
      commission: 180,
      owedToOwners: 1020,
      owedToDrivers: 0,
    },
    {
      month: "2026-02",
      charged: 0,
      refunded: 200,
      revenue: -200,
      goodwill: 200,
      owedToOwners: 1020,
      owedToDrivers: 200,
    },
  ]);
  expect(await rowsOf(exportLedger, { from: "2026-01-31", to: "2026-01-31" })).toMatchObject([
    { time: "23:30", account: "stripe", debit: "12.00", credit: "", booking: reference },
    { account: "owed_to_owners", credit: "10.20" },
    { account: "commission", credit: "1.80" },
  ]);
  await expect(asFinance(exportLedger, { from: "2026-02-01", to: "2026-01-31" })).rejects.toMatchObject({
    reason: "period_order",
  });
  await runJobs(context);
});

test("owners' totals go by quarter and spot, stay text in a spreadsheet, and are audited", async () => {
  context.clock.set("2025-03-20T10:00:00Z");
  const spot = await addSpot(context, { name: "=1+1", street: "@SUM(A1)", ownerEmail: "+host@example.com" });
  await paidBooking(context, { spot, from: "2025-03-25", to: "2025-03-27" });
  await paidBooking(context, { spot, from: "2025-04-02" });
  context.clock.advance({ days: 30 });
  expect(await rowsOf(exportOwnerTotals, { year: "2025" })).toMatchObject([
    {
      quarter: "1",
      spot: "'=1+1",
      street: "'@SUM(A1)",
      owner_email: "'+host@example.com",
      days_let: "3",
      share: "30.60",
    },
    { quarter: "2", days_let: "1", commission: "1.80" },
  ]);
  expect(await auditOf(context, "2025")).toEqual(["export_owner_totals"]);
});

test("each difference between the figures and the owners' totals is shown", async () => {
  const book = async (from, dayPrice) =>
    paidBooking(context, { spot: await addSpot(context, { dayPrice }), from });
  context.clock.set("2030-12-20T10:00:00Z");
  await book("2031-01-05", 1000);
  context.clock.set("2031-01-10T10:00:00Z");
  await book("2031-01-12", 2000);
  await book("2031-03-01", 4000);
  await cancelBooking(context, await book("2031-01-15", 8000));
  await runJobs(context);
  context.clock.set("2031-02-01T10:00:00Z");

  const of = (charged, kept = charged) => ({ charged, share: kept * 0.85, commission: kept * 0.15 });
  const [thisYear, lastYear] = await asFinance(compareOwnerTotals);
  expect(thisYear).toEqual({
    year: 2031,
    booked: of(14000, 6000),
    paidEarlier: of(1000),
    endsLater: of(-4000),
    noStay: of(-8000, 0),
    ownerTotals: of(3000),
  });
  expect(lastYear).toMatchObject({
    booked: of(1000),
    endsLater: of(-1000),
    noStay: of(0),
    ownerTotals: of(0),
  });
  expect((await asFinance(readFigures)).months.at(-2)).toMatchObject({ charged: 14000, ownersShare: 5100 });
  const exported = await rowsOf(exportOwnerTotals, { year: "2031" });
  expect(exported.map(({ charged }) => charged).sort()).toEqual(["10.00", "20.00"]);
});

test("a failed refund is listed until a retry pays it", async () => {
  const booking = await paidBooking(context);
  context.sandbox.setConditions({ newRefunds: "failed" });
  await cancelBooking(context, { pass: booking.pass });
  await runJobs(context);
  const [failed] = (await asFinance(listProblems)).refunds;
  context.sandbox.recover();
  await act(context, retryFailedRefund, { refund_id: failed.id });
  await runJobs(context);
  expect([(await asFinance(listProblems)).refunds, await booksOf(context, booking)]).toEqual([[], {}]);
});

test("a failed transfer is listed until a retry pays it", async () => {
  const owner = await userActor(context);
  await onboard(context, owner);
  const booking = await paidBooking(context, {
    spot: await addSpot(context, { ownerId: owner.userId, dayPrice: 4000 }),
  });
  context.clock.advance({ days: 6 });
  context.sandbox.setConditions({ emptyBalance: true });
  await runPayouts(context);
  const [failed] = (await asFinance(listProblems)).transfers;
  context.sandbox.recover();
  await act(context, retryFailedTransfer, { payment_id: failed.paymentId });
  await runJobs(context);
  expect(await booksOf(context, booking)).toEqual({ stripe: 600, commission: 600 });
});

test("a failed job is listed without the address that it quotes, and runs at once when retried", async () => {
  const { email } = await paidBooking(context);
  context.inbox.setOutage(true);
  await runJobs(context, { mayFail: true });
  context.inbox.setOutage(false);
  await context.pool.query("update graphile_worker._private_jobs set last_error = $1 where attempts > 0", [
    `550 <${email}> is unknown`,
  ]);
  const { jobs } = await asFinance(listProblems);
  expect(jobs[0].failure).toBe("550 … is unknown");
  expect(jobs.map(({ task }) => task)).toEqual(["send-booking-mail", "send-booking-mail"]);
  const { subjects, effects } = await asFinance(retryFailedJob.preview, { job_id: jobs[0].id });
  expect([describeSubject(subjects[0], "en"), ...describeEffects(effects, "en")]).toEqual([
    `Mail about a booking (no. ${jobs[0].id})`,
    "The job “Mail about a booking” runs again now.",
  ]);
  for (const { id } of jobs) await act(context, retryFailedJob, { job_id: id });
  expect((await asFinance(listProblems)).jobs).toEqual([]);
  await runJobs(context);
  expect(context.inbox.mails(email)).toHaveLength(1);
});

test("every task that sends mail or moves money has words of its own", () => {
  const [mail, stripe] = lanes;
  const names = [...mail.tasks, ...stripe.tasks].map(({ name }) => name);
  expect(names.filter((name) => describeTask(name, "en") === "Upkeep")).toEqual([]);
});

test("an alert and a difference leave the list when finance has dealt with them", async () => {
  const { payment } = await paidBooking(context);
  context.sandbox.refundFromDashboard(payment.paymentIntentId, 300);
  await deliverWebhooks(context);
  const difference = {
    kind: "charge",
    stripeId: "cs_odd",
    ours: 0,
    theirs: 500,
    foundAt: context.clock.now(),
  };
  await context.db.insert(reconciliationDifferences).values(difference);
  const { alerts, differences } = await asFinance(listProblems);
  await act(context, dismissAlert, { alert_id: alerts[0].id });
  await act(context, settleDifference, { stripe_id: differences[0].stripeId });
  expect(await asFinance(listProblems)).toMatchObject({ alerts: [], differences: [] });
});

test("only finance reads or exports", async () => {
  // In a year without money, no later check can stand in for a missing one.
  context.clock.set("2040-01-01T10:00:00Z");
  for (const actor of [visitor, await userActor(context), await staff(context, "support")])
    for (const read of [readFigures, compareOwnerTotals, listProblems, exportLedger, exportOwnerTotals])
      await expect(read(context, { actor })).rejects.toMatchObject({ code: "forbidden" });
});
