import { rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { freePorts } from "@/tests/support/ports";
import { temporaryFolder } from "@/tests/support/processes";
import { startOprit } from "./support/demo";
import { expect, test } from "./support/test";

const run = (args, options = {}) => startOprit(args, options).exited;

test("start names every missing or faulty setting, also from a .env saved on Windows", async () => {
  const cwd = await temporaryFolder();
  await writeFile(
    path.join(cwd, ".env"),
    '\uFEFFPUBLIC_URL="https://oprit.test"\r\nAPP_SECRET=hunter2\r\nSMTP_URL=\r\n',
  );
  const { code, stdout, stderr } = await run(["start"], { cwd, env: { TRUSTED_PROXIES: "nginx" } });
  await rm(cwd, { recursive: true });
  expect([code, stdout]).toEqual([1, ""]);
  for (const name of [
    ...["DATABASE_URL", "STRIPE_SECRET_KEY", "STRIPE_WEBHOOK_SECRET", "SMTP_URL"],
    ...["OPERATOR_NAME", "OPERATOR_EMAIL", "MAP_STYLE_URL"],
  ])
    expect(stderr).toContain(`${name} is missing.`);
  expect(stderr).toContain("APP_SECRET is not valid. Give at least 32");
  expect(stderr).toContain("TRUSTED_PROXIES is not valid. Give IP addresses");
  expect(stderr).not.toMatch(/PUBLIC_URL|hunter2|\n\s+at /);
});

test("the demo says in one line why it cannot start", async ({ demo }) => {
  const [port, silentPort] = [await freePorts(2), await freePorts()];
  const start = (env) => run(["demo", "--port", String(port), "--data-dir", demo.dataDir], { env });
  const errors = [
    [await demo.run("demo", "--port", String(demo.port)), `Port ${demo.port} is in use.`],
    [await start({ STRIPE_SECRET_KEY: "sk_live_123" }), "The demo moves no real money."],
    [await start({ DATABASE_URL: `postgres://127.0.0.1:${silentPort}/oprit` }), "Cannot open the database"],
  ];
  for (const [{ code, stderr }, sentence] of errors) {
    expect([code, stderr.trim().split("\n").length]).toEqual([1, 1]);
    expect(stderr).toContain(sentence);
  }
});

test("every entry point refuses a body over 64 kB, and reads one that states no length", async ({ demo }) => {
  for (const entryPoint of ["/mcp", "/api/v1/checkouts", "/api/stripe/webhook", "/nl"]) {
    const response = await fetch(demo.url + entryPoint, { method: "POST", body: "x".repeat(70_000) });
    expect([entryPoint, response.status]).toEqual([entryPoint, 413]);
    expect(await response.json()).toMatchObject(
      entryPoint === "/mcp"
        ? { error: { message: expect.stringMatching(/^too_large: /) } }
        : { code: "too_large" },
    );
  }
  const stream = (...parts) =>
    fetch(`${demo.url}/mcp`, {
      method: "POST",
      headers: { "content-type": "application/json", accept: "application/json, text/event-stream" },
      body: ReadableStream.from(parts.map((part) => Buffer.from(part))),
      duplex: "half",
    });
  expect(await (await stream('{"jsonrpc":"2.0","id":1,', '"method":"tools/list"}')).text()).toContain(
    "search_parking_spots",
  );
  expect((await stream()).status).toBe(400);
});

test("a demo shows the operator's settings, and Ctrl-C ends it cleanly and frees its ports", async ({
  startDemo,
  request,
}) => {
  const env = {
    OPERATOR_NAME: "Example BV",
    OPERATOR_EMAIL: "help@example.com",
    OPENAI_APPS_CHALLENGE: "abc123",
  };
  const demo = await startDemo({ empty: true, env });
  expect(await (await request.get(`${demo.url}/nl/contact`)).text()).toMatch(
    /Example BV.*mailto:help@example.com/,
  );
  expect(await (await request.get(`${demo.url}/.well-known/openai-apps-challenge`)).text()).toBe("abc123");
  expect((await request.get("/.well-known/openai-apps-challenge")).status()).toBe(404);

  expect(await demo.server.stop("SIGINT")).toMatchObject({ code: 0, stderr: "" });
  for (const port of [demo.port, demo.port + 1])
    await expect(fetch(`http://127.0.0.1:${port}`)).rejects.toThrow();
});

test("books export names a file that it cannot write", async ({ demo }) => {
  const { code, stderr } = await demo.run("books", "export", "2026", "--output", "no-such-folder/books.zip");
  expect([code, stderr]).toEqual([
    1,
    expect.stringContaining("Cannot write no-such-folder/books.zip: ENOENT"),
  ]);
});
