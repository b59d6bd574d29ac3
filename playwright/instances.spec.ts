import { once } from "node:events";
import { readFile, rm } from "node:fs/promises";
import { request as send } from "node:http";
import { text } from "node:stream/consumers";
import { expect, test } from "@playwright/test";
import { withCleanup } from "@/cli/cleanup";
import { startSandbox } from "@/demo/sandbox/start-sandbox";
import { connect } from "@/lib/platform/database";
import { createLogger } from "@/lib/platform/log";
import { pressPay } from "@/tests/support/bookings";
import { createServerDatabase } from "@/tests/support/database";
import { freePorts } from "@/tests/support/ports";
import { temporaryFolder } from "@/tests/support/processes";
import { startRelay } from "@/tests/support/relay";
import { servers, startNginx } from "@/tests/support/servers";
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

test("behind the manual's nginx, with no proxy setting, each driver has a limit of her own", () =>
  withCleanup(async (defer) => {
    test.skip(!servers.nginx, "needs nginx");
    const site = await prepareSite(defer);
    const instance = await site.start({ RATE_LIMITS: "on" });
    await instance.ready();
    const [, locations] = (await readFile("docs/run-it.md", "utf8")).match(/```nginx(.*?)```/s);
    const proxy = await startNginx(locations.replace("http://127.0.0.1:3000", instance.url));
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
