import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { serveMetrics } from "@/cli/server/metrics";
import { readBalances } from "@/lib/payments/ledger";
import { serverDatabase } from "@/lib/platform/server-database";
import { holdBooking, paidBooking } from "../support/bookings";
import { freePorts } from "../support/ports";
import { sandboxContext } from "../support/sandbox";

const context = sandboxContext();

async function startMetrics(db = context.db) {
  const settings = { METRICS_PORT: await freePorts() };
  const metrics = await serveMetrics({ db, log: context.log, settings }, onTestFinished);
  const url = `http://127.0.0.1:${settings.METRICS_PORT}`;
  async function scrape() {
    const lines = (await (await fetch(`${url}/metrics`)).text()).matchAll(/^oprit_(.+) (\S+)$/gm);
    return Object.fromEntries([...lines].map(([, name, value]) => [name, Number(value)]));
  }
  return { ...metrics, url, scrape };
}

test("there are none without a port, and they are only on loopback", async () => {
  expect(await serveMetrics({ ...context, settings: {} }, onTestFinished)).toBeUndefined();
  const { url } = await startMetrics();
  expect((await fetch(url)).status).toBe(404);
  await expect(fetch(`${url.replace("127.0.0.1", "127.0.0.2")}/metrics`)).rejects.toThrow();
});

test("what the processes report is summed, and stays when one of them dies", async () => {
  const { report, noteReplacement, scrape } = await startMetrics();
  const observations = [
    { of: "request", route: "results", status: 200, seconds: 0.25 },
    { of: "request", route: "results", status: 503, seconds: 0.001 },
    { of: "refusal", route: "results", reason: "overload" },
    { of: "search", outcome: "empty", seconds: 0.002 },
  ];
  for (const number of [1, 2]) report(number, observations, number * 1e8);
  noteReplacement(2);
  const figures = await scrape();
  expect(figures).toMatchObject({
    'requests_total{route="results",status="200"}': 2,
    'request_seconds_sum{route="results"}': 0.5,
    'refusals_total{route="results",reason="overload"}': 2,
    'searches_total{outcome="empty"}': 2,
    'process_resident_bytes{process="1"}': 1e8,
    process_replacements_total: 1,
  });
  expect(figures['process_resident_bytes{process="2"}']).toBeUndefined();
});

test("holds, jobs and money owed come from the database, which a second scrape leaves alone", async () => {
  await paidBooking(context);
  await holdBooking(context);
  await context.db.execute(sql`select graphile_worker.add_job('late', run_at => now() - interval '1 hour')`);
  await context.db.execute(sql`select graphile_worker.add_job('later', run_at => now() + interval '1 hour')`);
  const { rows: jobs } = await context.db.execute(sql`select from graphile_worker.jobs`);
  const { scrape } = await startMetrics();
  expect(await scrape()).toMatchObject({
    database_up: 1,
    holds: 1,
    jobs_due: jobs.length - 1,
    jobs_failing: 0,
    oldest_job_seconds: expect.closeTo(3600, -2),
    'owed_euros{to="owners"}': 10.2,
    'owed_euros{to="drivers"}': 0,
  });
  await paidBooking(context);
  expect((await readBalances(context.db)).owed_to_owners).toBe(2040);
  expect(await scrape()).toMatchObject({ 'owed_euros{to="owners"}': 10.2 });
});

test("without the database, its figures are left out and the rest is served", async () => {
  const { db, close } = serverDatabase(`postgres://127.0.0.1:${await freePorts()}/away`, context.log);
  onTestFinished(close);
  const figures = await (await startMetrics(db)).scrape();
  expect(figures).toMatchObject({ database_up: 0, process_replacements_total: 0 });
  expect(Object.keys(figures).join()).not.toMatch(/holds|job|owed/);
});
