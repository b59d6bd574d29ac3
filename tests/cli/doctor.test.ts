import { once } from "node:events";
import { readdir, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { mailFix } from "@/cli/doctor/check-services";
import { diagnose } from "@/cli/doctor/diagnose";
import { startSandbox } from "@/demo/sandbox/start-sandbox";
import { systemClock } from "@/lib/platform/clock";
import { createLogger } from "@/lib/platform/log";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { webhookEvents } from "@/lib/stripe/webhooks";
import { startCluster } from "../support/cluster";
import { runOprit } from "../support/command-line";
import { createServerDatabase, createTestDatabase } from "../support/database";
import { describeWith } from "../support/describe-with";
import { freePorts } from "../support/ports";
import { temporaryFolder } from "../support/processes";
import { startMeilisearch } from "../support/servers";

async function newFolder() {
  const folder = await temporaryFolder();
  onTestFinished(() => rm(folder, { recursive: true }));
  return folder;
}

/** Each subject's findings as one line. */
async function examine(settings, now = new Date()) {
  const context = {
    settings: { dataDir: await newFolder(), ...settings },
    clock: { now: () => now },
    log: createLogger("silent"),
  };
  const lines = Object.entries(await diagnose(context, () => [])).map(([subject, findings]) => [
    subject,
    findings.map(({ level, text }) => `${level}: ${text}`).join(" "),
  ]);
  return Object.fromEntries(lines);
}

/** A web server that gives these answers by path, and 404 otherwise. */
async function serve(answers) {
  const server = createServer(({ url }, response) => {
    const [status, body] = answers[url.split("?")[0]] ?? [404, {}];
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

test("with nothing set it passes, and makes no database", async () => {
  const dataDir = await newFolder();
  const { code, stdout } = await runOprit(["doctor", "--data-dir", dataDir]);
  expect([code, stdout]).toEqual([0, expect.stringContaining("Enough for `oprit demo`")]);
  expect(stdout).toMatch(/^warning +Settings +Not checked for `oprit start`/m);
  expect(await readdir(dataDir)).not.toContain("database");
});

test("it reports every fault at once, each with a fix and none with a password", async () => {
  const closed = `127.0.0.1:${await freePorts()}`;
  const env = {
    APP_SECRET: "hunter2",
    PUBLIC_URL: `http://${closed}`,
    DATABASE_URL: `postgres://oprit:hunter2@${closed}/oprit`,
    SMTP_URL: `smtp://oprit:hunter2@${closed}`,
    MEILI_URL: `http://${closed}`,
    MEILI_KEY: "hunter2",
    S3_BUCKET: "photos",
  };
  const { code, stdout, stderr } = await runOprit(["doctor", "--data-dir", await newFolder()], { env });
  expect(code).toBe(1);
  for (const line of [
    "Settings +APP_SECRET is not valid",
    "Settings +STRIPE_SECRET_KEY is missing",
    "Database +.*ECONNREFUSED",
    "Meilisearch +.*ECONNREFUSED",
    "Mail +.*ECONNREFUSED",
    "Photos +.*S3_ENDPOINT",
  ])
    expect(stdout).toMatch(new RegExp(`^fault +${line}.*\\n +Fix: `, "m"));
  expect(stdout).toMatch(/^warning +Public URL/m);
  expect(stdout).toMatch(/^warning +Settings +A driver who cannot leave.*\n +Fix: Set OPERATOR_PHONE/m);
  expect(stdout).toMatch(/^warning +Settings +Staff cannot open the console/m);
  expect(stdout + stderr).not.toContain("hunter2");
});

test("it tells a working key, webhook, mail server and site from broken ones", async () => {
  const sandbox = await startSandbox({ port: 0, dataDir: await newFolder() });
  onTestFinished(sandbox.close);
  const PUBLIC_URL = await serve({ "/api/health": [200, { status: "ready" }] });
  expect(await examine({ ...sandbox.settings, PUBLIC_URL })).toMatchObject({
    Stripe: expect.stringMatching(/test key.*SEPA Direct Debit is enabled.*no enabled webhook/),
    Mail: expect.stringMatching(/^ok/),
    "Public URL": expect.stringMatching(/^ok/),
  });
  expect(sandbox.inbox.mails()).toEqual([]);

  expect(sandbox.control.sessions()).toMatchObject([{ status: "expired" }, { status: "expired" }]);

  const live = { STRIPE_SECRET_KEY: "sk_live_invented", PUBLIC_URL };
  expect((await examine({ ...live, sandboxUrl: sandbox.url })).Stripe).toBe("fault: Stripe refuses the key.");
  const withEvents = async (enabled_events) => {
    const url = `${PUBLIC_URL}/api/stripe/webhook`;
    sandbox.control.setConditions({ webhookEndpoints: [{ url, status: "enabled", enabled_events }] });
    return (await examine({ ...sandbox.settings, PUBLIC_URL })).Stripe;
  };
  for (const events of [webhookEvents, ["*"]]) expect(await withEvents(events)).toContain("with every event");
  expect(await withEvents(webhookEvents.filter((event) => event !== "refund.failed"))).toContain(
    "fault: The webhook lacks refund.failed.",
  );
  expect(await withEvents(["*"])).toMatch(/its transactions can be read.*payouts are manual/);
  sandbox.control.setConditions({ payoutInterval: "daily" });
  sandbox.control.dropReply("GET /v1/balance");
  expect(await withEvents(["*"])).toMatch(
    /fault: The balance cannot be read.*warning: .*can sweep owners' money/,
  );
  sandbox.control.setConditions({ sepaDebit: false });
  expect(await withEvents(webhookEvents.filter((event) => !/^(payment_intent|mandate)/.test(event)))).toMatch(
    /fault: SEPA Direct Debit is not enabled.*lacks payment_intent.processing, .*succeeded, .*failed, mandate.updated/,
  );

  const error = { type: "invalid_request_error", message: "Activate your account.", param: "mode" };
  const stripe = await serve({ "/v1/checkout/sessions": [400, { error }] });
  expect((await examine({ ...live, sandboxUrl: stripe })).Stripe).toBe(
    "fault: Stripe refuses a checkout: Activate your account. (mode)",
  );
  expect(await examine({ PUBLIC_URL: stripe, PHOTO_CDN_URL: stripe })).toMatchObject({
    "Public URL": expect.stringMatching(/^warning.*404/),
    Photos: expect.stringContaining("fault: The CDN answers 404"),
  });
});

test.each([
  ["smtps://mail.example.com", "ETIMEDOUT", "Connection timeout", /Port 465 .* DigitalOcean .* 2525 or 2587/],
  ["smtp://mail.example.com:587", "ESOCKET", "connect ENETUNREACH", /Port 587 .* 2525 or 2587/],
  ["smtp://mail.example.com:2525", "ETIMEDOUT", "Connection timeout", /^Port 2525 cannot be reached. Check/],
  ["smtp://mail.example.com:587", "EAUTH", "Invalid login", /password/],
  ["smtp://mail.example.com:465", "ETIMEDOUT", "Greeting never received", /write smtps:/],
])("for %s failing with %s it names the cause", (url, code, message, fix) => {
  expect(mailFix({ code, message }, new URL(url))).toMatch(fix);
});

describeWith("PostgreSQL", "a database that insists on TLS and signs with its own authority", () => {
  test("opens with the address that its host gives, and the doctor names what is wrong with others", async () => {
    const cluster = await startCluster({ tlsOnly: true });
    onTestFinished(cluster.remove);
    async function database(query) {
      const settings = { dataDir: await newFolder(), DATABASE_URL: cluster.url + query };
      const context = { settings, clock: systemClock, log: createLogger("silent") };
      return (await diagnose(context, () => [])).Database;
    }
    for (const query of ["?sslmode=require", `?sslmode=require&sslrootcert=${cluster.certificate}`])
      expect(await database(query)).toMatchObject([{ level: "ok" }]);
    expect(await database("")).toMatchObject([{ fix: "Add sslmode=require to DATABASE_URL." }]);
    expect(await database("?sslmode=verify-full")).toMatchObject([
      { fix: expect.stringContaining("sslrootcert") },
    ]);
  });
});

describeWith("Meilisearch", "the doctor", () => {
  test("tries the key", async () => {
    const { settings, stop } = await startMeilisearch();
    onTestFinished(() => stop());
    expect((await examine(settings)).Meilisearch).toMatch(/^ok: Version/);
    expect((await examine({ ...settings, MEILI_KEY: "wrong" })).Meilisearch).toMatch(/^fault.*key/);
  });
});

describeWith("PostgreSQL", "the doctor", () => {
  test("reads migrations and jobs, and changes neither", async () => {
    const { db, pool, url: DATABASE_URL, close } = await createTestDatabase("postgres");
    const empty = await createServerDatabase();
    onTestFinished(() => close().then(empty.drop));
    expect(await examine({ DATABASE_URL })).toMatchObject({
      Database: expect.stringMatching(/^ok: PostgreSQL/),
      Migrations: "ok: Up to date.",
      Jobs: expect.stringMatching(/^ok/),
    });
    expect((await examine({ DATABASE_URL, DATABASE_READ_URL: empty.url })).Replica).toMatch(
      /^fault.*no copy/,
    );
    expect((await examine({ DATABASE_URL: empty.url })).Migrations).toMatch(/^ok.*new/);

    await enqueue(db, defineJob("send-mail", z.null()), null);
    await pool.query(`update graphile_worker._private_jobs set attempts = 3, last_error = 'Refused';
      delete from schema_migrations where id = (select max(id) from schema_migrations)`);
    expect(await examine({ DATABASE_URL }, new Date(Date.now() + 600_000))).toMatchObject({
      Migrations: "warning: Still to apply: 1.",
      Jobs: expect.stringMatching(/1 × send-mail.*Waiting for over/),
    });
    await pool.query("insert into schema_migrations values (1)");
    expect((await examine({ DATABASE_URL })).Migrations).toMatch(/^fault.*newer release/);
  });
});
