import { once } from "node:events";
import { rm } from "node:fs/promises";
import { request as send } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as pause } from "node:timers/promises";
import { expect, test } from "@playwright/test";
import { withCleanup } from "@/cli/cleanup";
import { startSandbox } from "@/demo/sandbox/start-sandbox";
import { connect } from "@/lib/platform/database";
import { createLogger } from "@/lib/platform/log";
import { countInstances } from "@/lib/platform/server-database";
import { pressPay } from "@/tests/support/bookings";
import { createServerDatabase } from "@/tests/support/database";
import { freePorts } from "@/tests/support/ports";
import { childrenOf, isRunning, temporaryFolder } from "@/tests/support/processes";
import { startRelay } from "@/tests/support/relay";
import { servers, startExampleNginx, startNginx } from "@/tests/support/servers";
import { addSpot } from "@/tests/support/spots";
import { inDays } from "./support/bookings";
import { startOprit } from "./support/demo";
import { startInstance } from "./support/instance";

test.skip(!process.env.TEST_DATABASE_URL, "needs PostgreSQL");

const driver = { email: "driver@example.com", plate: "1-XYZ-987", language: "en" };
const accessCode = "gate-0614";
const json = { "content-type": "application/json" };
const asPerson = { headers: { accept: "text/html" } };

test("two instances of start live through a booking, an outage, a failing page and SIGTERM", () =>
  withCleanup(async (defer) => {
    const site = await prepareSite(defer);
    const [one, other] = [await site.start(), await site.start()];
    await test.step("they come up together on an empty database", () =>
      Promise.all([one.ready(), other.ready()]));

    const pass = await test.step("a booking begun on one ends on the other", () => book(site, one, other));
    const passUrl = `${one.url}/en/bookings/${pass}`;

    await test.step("every entry point is 503 while the database hangs, and resumes", async () => {
      site.relay.set("hanging");
      expect((await fetch(`${one.url}/api/v1/search?destination=Gent&from=tomorrow`)).status).toBe(503);
      const page = await fetch(`${one.url}/fr/search`, asPerson);
      expect([page.status, page.headers.get("retry-after")]).toEqual([503, "5"]);
      expect(await page.text()).toContain('<html lang="fr">');
      for (const path of ["/mcp", "/api/health"]) expect((await fetch(one.url + path)).status).toBe(503);
      expect((await fetch(`${one.url}/api/health/live`)).status).toBe(200);
      site.relay.set("open");
      await Promise.all([one.ready(), other.ready()]);
      expect(await (await fetch(passUrl, asPerson)).text()).toContain(driver.plate);
    });

    const requestId = await test.step("a page fails on a query that holds the pass", async () => {
      await site.pool.query("alter table bookings rename plate to mislaid");
      const failed = await fetch(passUrl, asPerson);
      await failed.text();
      await site.pool.query("alter table bookings rename mislaid to plate");
      return failed.headers.get("x-request-id");
    });

    await test.step("SIGTERM lets the request in hand finish", async () => {
      const request = send(`${one.url}/api/v1/bookings/${pass}/cancel`, {
        method: "POST",
        headers: { ...json, "content-length": 2, expect: "100-continue" },
      });
      await once(request, "continue");
      one.stop();
      await one.until(() => one.output.stderr.includes("Finishing"));
      const [response] = await once(request.end("{}"), "response");
      expect(JSON.parse(await text(response))).toMatchObject({ status: "cancelled" });
      expect((await one.exited).code).toBe(0);
      await expect.poll(() => site.sandbox.control.refunds().length).toBe(1);
      expect((await other.stop()).code).toBe(0);
    });

    await test.step("the logs are JSON, and hold no secret", () => {
      const log = [one, other].map(({ output }) => output.stdout + output.stderr).join("");
      const lines = log
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
      expect(lines.find((line) => line.requestId === requestId && line.err)).toMatchObject({
        err: { message: expect.stringContaining("plate") },
      });
      const { STRIPE_SECRET_KEY } = site.sandbox.settings;
      for (const secret of [pass, accessCode, driver.email, driver.plate, STRIPE_SECRET_KEY, "params:"])
        expect(log).not.toContain(secret);
    });

    await test.step("the demo is kept out of their database, and so is an older release", async () => {
      const where = ["--port", String(await freePorts(2)), "--data-dir", site.dataDir];
      const demo = await startOprit(["demo", ...where], { env: { DATABASE_URL: site.relay.url } }).exited;
      expect(demo).toMatchObject({ code: 1, stderr: expect.stringContaining("belongs to `oprit start`") });
      await site.pool.query("insert into schema_migrations values (1)");
      const older = await (await site.start()).exited;
      expect(older).toMatchObject({ code: 1, stderr: expect.stringContaining("A newer release") });
    });
  }));

test("an instance of two processes counts as one, replaces one that dies, and leaves none behind", () =>
  withCleanup(async (defer) => {
    const [site, metricsPort] = await Promise.all([prepareSite(defer), freePorts()]);
    const instance = await site.start({ PROCESSES: "2", RATE_LIMITS: "on", METRICS_PORT: metricsPort });
    const doomed = await site.start({ PROCESSES: "2" });
    await Promise.all([instance.ready(), doomed.ready()]);
    const linesOf = ({ output }) =>
      output.stderr
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line));
    const servedBy = (path) =>
      new Set(linesOf(instance).flatMap((line) => (line.path === path ? line.process : [])));
    const metrics = async () => (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text();
    /** Each on a new connection, since a connection stays with its process. */
    async function statusOf(path, method = "GET") {
      const [response] = await once(send(instance.url + path, { method, agent: false }).end(), "response");
      return response.resume().statusCode;
    }

    await test.step("no process outlives a kill of the first", async () => {
      await expect.poll(() => countInstances(site.db)).toBe(2);
      const processes = childrenOf(doomed.child.pid);
      expect(processes).toHaveLength(2);
      await doomed.stop("SIGKILL");
      await expect.poll(() => processes.filter(isRunning)).toEqual([]);
    });

    await test.step("a booking is made, and mailed by the one process that runs jobs", async () => {
      const pass = await book(site, instance, instance);
      expect(await statusOf(`/en/bookings/${pass}`)).toBe(200);
      const waiting = "select from graphile_worker.jobs where task_identifier like '%mail%'";
      await expect.poll(async () => (await site.pool.query(waiting)).rowCount).toBe(0);
      const ranJobs = linesOf(instance).filter(({ task, msg }) => task || /^Completed task/.test(msg));
      expect([...new Set(ranJobs.map((line) => line.process))]).toEqual([1]);
    });

    await test.step("both serve, and share one rate limit and one count", async () => {
      // The booking took three of this address's 600. A wrong method is counted, and needs no page.
      const statuses = await Promise.all(
        Array.from({ length: 600 }, () => statusOf("/api/v1/search", "PUT")),
      );
      expect(statuses.filter((status) => status === 429)).toHaveLength(3);
      await expect.poll(() => servedBy("/api/v1/search")).toEqual(new Set([1, 2]));
      await expect.poll(metrics).toContain('oprit_requests_total{route="api",status="405"} 597');
    });

    await test.step("one answers while the other is replaced, and no count is lost", async () => {
      const [victim] = childrenOf(instance.child.pid);
      process.kill(victim, "SIGKILL");
      await instance.until(() => instance.output.stderr.includes("will be replaced"));
      while (servedBy("/api/health/live").size < 2) {
        expect(await statusOf("/api/health/live")).toBe(200);
        await pause(50);
      }
      expect(await metrics()).toMatch(/status="405"} 597\n.*oprit_process_replacements_total 1\n/s);
    });

    await test.step("SIGTERM lets the request in hand finish", async () => {
      const request = send(`${instance.url}/api/stripe/webhook`, {
        method: "POST",
        headers: { "content-length": 2, expect: "100-continue" },
      });
      await once(request, "continue");
      instance.stop();
      await instance.until(() => instance.output.stderr.split("Finishing").length === 3);
      const [response] = await once(request.end("{}"), "response");
      expect(response.resume().statusCode).toBe(403);
      expect((await instance.exited).code).toBe(0);
      expect(linesOf(instance).filter(({ msg }) => msg === "Oprit is ready")).toHaveLength(1);
    });
  }));

test("a process that hangs is replaced, and one that is only idle is not", () =>
  withCleanup(async (defer) => {
    const instance = await (await prepareSite(defer)).start({ PROCESSES: "2" });
    await instance.ready();
    const processes = () => childrenOf(instance.child.pid);
    const [hung, idle] = processes();
    process.kill(hung, "SIGSTOP");
    defer(() => isRunning(hung) && process.kill(hung, "SIGKILL"));
    await expect.poll(() => instance.output.stderr, { timeout: 60_000 }).toContain("hung for 30 seconds");
    await expect.poll(processes).toHaveLength(2);
    expect([isRunning(hung), isRunning(idle)]).toEqual([false, true]);
  }));

test("behind the manual's nginx, with no proxy setting, each driver has a limit of her own", () =>
  withCleanup(async (defer) => {
    test.skip(!servers.nginx, "needs nginx");
    const site = await prepareSite(defer);
    const instance = await site.start({ RATE_LIMITS: "on" });
    await instance.ready();
    const proxy = await startExampleNginx(instance.url);
    defer(proxy.stop);
    const spot = await addSpot(site, { spaces: 50 });
    async function holdFrom(localAddress, email) {
      const request = send(`${proxy.url}/api/v1/checkouts`, { method: "POST", headers: json, localAddress });
      const body = { ...driver, email, spot_id: spot.id, from: inDays(7), expected_total: "12.00" };
      const [response] = await once(request.end(JSON.stringify(body)), "response");
      return response.resume().statusCode;
    }

    for (let host = 101; host <= 130; host++)
      expect(await holdFrom(`127.0.0.${host}`, `driver${host}@example.com`)).toBe(201);
    const ofOneAddress = [];
    for (let count = 0; count <= 10; count++)
      ofOneAddress.push(await holdFrom("127.0.0.200", `greedy${count}@example.com`));
    expect(ofOneAddress).toEqual([...Array(10).fill(201), 429]);
  }));

test("behind an nginx that does not pass on Host, forms work with and without JavaScript", ({ browser }) =>
  withCleanup(async (defer) => {
    test.skip(!servers.nginx, "needs nginx");
    const [site, port] = await Promise.all([prepareSite(defer), freePorts()]);
    const instance = await site.start({ PUBLIC_URL: `http://127.0.0.1:${port}` });
    await instance.ready();
    const proxy = await startNginx(`location / { proxy_pass ${instance.url}; }`, port);
    defer(proxy.stop);
    for (const javaScriptEnabled of [true, false]) {
      const page = await browser.newPage({ javaScriptEnabled, locale: "en" });
      defer(() => page.close());
      await page.goto(`${proxy.url}/sign-in`);
      await page.getByLabel("E-mail address").fill(driver.email);
      await page.getByRole("button", { name: "Mail me a code" }).click();
      await page.waitForURL(`${proxy.url}/en/sign-in/code?*`);
    }
  }));

async function prepareSite(defer) {
  const [database, dataDir] = await Promise.all([createServerDatabase(), temporaryFolder()]);
  defer(() => Promise.all([database.drop(), rm(dataDir, { recursive: true })]));
  const [relay, sandbox] = await Promise.all([startRelay(database.url), startSandbox({ port: 0, dataDir })]);
  const { db, pool } = connect({ connectionString: database.url }, createLogger("silent"));
  defer(() => Promise.all([relay.close(), sandbox.close(), pool.end()]));
  async function start(settings = {}) {
    const env = { DATABASE_URL: relay.url, LOG_LEVEL: "debug", ...settings };
    const instance = startInstance({ port: await freePorts(), dataDir, sandbox, env });
    defer(() => instance.stop("SIGKILL"));
    return instance;
  }
  return { db, pool, dataDir, relay, sandbox, start };
}

async function book(site, one, other) {
  const spot = await addSpot(site, { accessCode });
  const body = JSON.stringify({ ...driver, spot_id: spot.id, from: inDays(7), expected_total: "12.00" });
  const checkout = await fetch(`${one.url}/api/v1/checkouts`, { method: "POST", headers: json, body });
  const { pathname, search } = new URL(await pressPay((await checkout.json()).checkout_url));
  const back = await fetch(other.url + pathname + search, { redirect: "manual" });
  return back.headers.get("location").match(/\/bookings\/([\w-]{32})/)[1];
}
