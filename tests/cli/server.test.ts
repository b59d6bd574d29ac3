import { once } from "node:events";
import { request as send } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { limitVisitor, perService, perVisitor, requestHandler } from "@/cli/server/handle-request";
import { listen } from "@/cli/server/listen";
import { createRequestQueue, limits } from "@/cli/server/request-queue";
import { sharePlatform } from "@/lib/platform/context";
import { randomSecret } from "@/lib/platform/ids-and-secrets";
import { createLogger } from "@/lib/platform/log";
import { environmentSchema } from "@/lib/platform/settings";
import { clientAddress } from "@/lib/web/client-address";
import { testClock } from "../support/clock";
import { freePorts } from "../support/ports";

/** The launcher's server before a route that reports what reached it. */
async function startServer(env = {}, platform = {}, beforeAnswer = undefined) {
  const environment = environmentSchema.parse({
    PUBLIC_URL: "https://oprit.test",
    APP_SECRET: "s".repeat(32),
    ...env,
  });
  // Each data directory has rate counts of its own.
  const settings = { ...environment, dataDir: randomSecret() };
  const lines = [];
  const log = createLogger("info", { write: (line) => lines.push(JSON.parse(line)) });
  sharePlatform({ log });
  const listener = await listen({ host: "127.0.0.1", port: await freePorts() });
  onTestFinished(listener.close);
  const queue = createRequestQueue(listener.server, () => true);
  listener.answerWith(
    requestHandler(
      { settings, log, clock: testClock(), ...platform },
      async (request, response) => {
        await beforeAnswer?.(request);
        log.info("Inside the route");
        const address = clientAddress(new Headers(request.headers));
        response.end(
          JSON.stringify({
            address,
            host: request.headers["x-forwarded-host"],
            policy: request.headers["content-security-policy"],
            bytes: (await text(request)).length,
          }),
        );
      },
      queue,
    ),
  );
  return { url: `http://127.0.0.1:${listener.port}`, lines, listener, settings };
}

/** Sends a body in pieces, without saying how long it is. */
function sendInChunks(url, bytes) {
  const request = send(url, { method: "POST", headers: { "transfer-encoding": "chunked" }, agent: false });
  for (let sent = 0; sent < bytes; sent += 1000) request.write("x".repeat(Math.min(1000, bytes - sent)));
  return request;
}

test.each([
  [undefined, "192.0.2.7"],
  ["10.0.0.0/8", "127.0.0.1"],
  ["loopback", "10.1.1.1"],
  ["127.0.0.1, 10.0.0.0/8", "192.0.2.7"],
])("with TRUSTED_PROXIES=%s the caller is %s", async (TRUSTED_PROXIES, address) => {
  const { url } = await startServer({ TRUSTED_PROXIES });
  const response = await fetch(url, { headers: { "x-forwarded-for": "192.0.2.99, 192.0.2.7, 10.1.1.1" } });
  expect(await response.json()).toMatchObject({ address });
});

test.each([
  ["::ffff:172.17.0.1", "192.0.2.7"],
  ["fd00::1", "192.0.2.7"],
  ["100.100.1.1", "192.0.2.7"],
  ["198.51.100.4", "198.51.100.4"],
  ["2001:db8::4", "2001:db8::4"],
])("with no setting, a connection from %s that names another caller counts as %s", async (peer, address) => {
  const { url, listener } = await startServer();
  listener.server.on("connection", (socket) =>
    Object.defineProperty(socket, "remoteAddress", { value: peer }),
  );
  const response = await fetch(url, { headers: { "x-forwarded-for": "192.0.2.7" } });
  expect(await response.json()).toMatchObject({ address });
});

test.each([
  ["a proxy that does not pass on Host", "https://oprit.test", {}],
  ["a proxy that names itself", "https://oprit.test", { "x-forwarded-host": "127.0.0.1:3000" }],
  [
    "a proxy that forwards another name of the site",
    "https://www.oprit.test",
    { "x-forwarded-host": "www.oprit.test" },
  ],
])("behind %s, a form reaches Next with the host of its page", async (_, origin, headers) => {
  const { url } = await startServer();
  const response = await fetch(`${url}/en/sign-in`, { method: "POST", headers: { origin, ...headers } });
  expect(await response.json()).toMatchObject({ host: new URL(origin).host });
});

test.each(["https://elsewhere.test", "null"])(
  "a form from %s is refused in words that its page can show",
  async (origin) => {
    const { url } = await startServer();
    const post = (headers) =>
      fetch(`${url}/en/sign-in`, {
        method: "POST",
        headers: { origin, "accept-language": "en", ...headers },
      });
    for (const [headers, type] of [
      [{ accept: "text/html" }, "text/html; charset=utf-8"],
      [{ "next-action": "1" }, "text/plain"],
    ]) {
      const response = await post(headers);
      expect([response.status, response.headers.get("content-type")]).toEqual([403, type]);
      expect(await response.text()).toContain("did not come from our website");
    }
  },
);

test.each([0, 10, 20_000, 65_536])(
  "a body of %i bytes arrives whole, with or without a length",
  async (bytes) => {
    const { url } = await startServer();
    expect(await (await fetch(url, { method: "POST", body: "x".repeat(bytes) })).json()).toMatchObject({
      bytes,
    });
    const [response] = await once(sendInChunks(url, bytes).end(), "response");
    expect(JSON.parse(await text(response))).toMatchObject({ bytes });
  },
);

test("one byte more is refused in the caller's language, before the body has ended", async () => {
  const { url } = await startServer();
  const post = { method: "POST", body: "x".repeat(65_537), headers: { "accept-language": "fr-BE" } };
  const declared = await fetch(`${url}/nl/search`, post);
  expect([declared.status, declared.headers.get("content-language")]).toEqual([413, "fr"]);
  expect(await declared.json()).toMatchObject({ code: "too_large" });

  const unfinished = sendInChunks(url, 65_537);
  const [response] = await once(unfinished, "response");
  expect(response.statusCode).toBe(413);
  unfinished.destroy();

  expect(await (await fetch(`${url}/api/uploads/photo`, post)).json()).toMatchObject({ bytes: 65_537 });
});

test.each(["/mcp", "/mcp/catalog", "/mcp/support"])("at %s that error is a JSON-RPC error", async (path) => {
  const { url } = await startServer();
  const response = await fetch(url + path, { method: "POST", body: "x".repeat(65_537) });
  expect([response.status, response.headers.get("content-type")]).toEqual([413, "application/json"]);
  expect(await response.json()).toEqual({
    jsonrpc: "2.0",
    id: null,
    error: { code: -32000, message: "too_large: The request is too large. Send at most 64 kB." },
  });
});

test.each([
  ["/fr/spots/x%", 404],
  ["/api/v1/spots/%E0", 404],
  ["/fr/spots/all%C3%A9e", 200],
])("a link to %s, cut off or whole, gets %i", async (path, status) => {
  const { url } = await startServer();
  expect((await fetch(url + path)).status).toBe(status);
});

test.each([
  ["GET", "/api/v1/checkouts", "POST", "POST, OPTIONS"],
  ["GET", "/api/v1/bookings/abc/cancel", "POST", "POST, OPTIONS"],
  ["DELETE", "/api/v1/bookings/abc", "GET", "GET, HEAD, OPTIONS"],
  ["POST", "/api/v1/search", "GET", "GET, HEAD, OPTIONS"],
  ["PUT", "/api/v1/openapi.json", "GET", "GET, HEAD, OPTIONS"],
])("%s %s is a problem that says to use %s", async (method, path, right, allow) => {
  const { url } = await startServer();
  const response = await fetch(`${url}${path}?language=nl`, { method });
  expect(response.status).toBe(405);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    allow,
    "content-type": "application/problem+json",
  });
  expect(await response.json()).toEqual({
    status: 405,
    code: "method_not_allowed",
    detail: `Deze route aanvaardt geen ${method}. Gebruik ${right}.`,
  });
  for (const method of allow.split(", "))
    expect((await fetch(url + path, { method })).status, method).toBe(200);
  expect((await fetch(`${url}${path}/no/route`, { method })).status).toBe(200);
});

test("each line of a request carries its id, and no pass or query", async () => {
  const { url, lines } = await startServer();
  const response = await fetch(`${url}/fr/bookings/${randomSecret()}?email=driver@example.com`);
  const requestId = response.headers.get("x-request-id");
  await vi.waitFor(() => expect(lines).toHaveLength(2));
  expect(lines).toMatchObject([{ requestId }, { requestId, path: "/fr/bookings/…", status: 200 }]);
});

test("closing finishes the request in hand and takes no new one", async () => {
  const { url, listener } = await startServer();
  const slow = sendInChunks(url, 5);
  await once(listener.server, "request");
  const closed = listener.close();
  await expect(fetch(url)).rejects.toThrow();
  const [response] = await once(slow.end("12345"), "response");
  expect(JSON.parse(await text(response))).toMatchObject({ bytes: 10 });
  await closed;
});

test("a visitor past the limit is told when to return, while assistants and health checks go on", async () => {
  const { url } = await startServer();
  const get = (path, headers = {}) => fetch(url + path, { headers });
  const statuses = [];
  for (let count = 0; count <= perVisitor.limit; count++) {
    statuses.push((await fetch(`${url}/api/v1/search`, { method: "HEAD" })).status);
  }
  expect(statuses.indexOf(429)).toBe(perVisitor.limit);

  const page = await get("/fr/search", { accept: "text/html", "accept-language": "fr" });
  expect(Number(page.headers.get("retry-after"))).toBeGreaterThan(0);
  expect(await page.text()).toContain("<p>Trop de demandes");
  expect(await (await get("/api/v1/places")).json()).toMatchObject({ code: "rate_limited" });
  for (const path of ["/mcp", "/api/health", "/api/stripe/webhook"])
    expect((await get(path)).status).toBe(200);
});

test("MCP, photos and the webhook have a higher ceiling, which leaves pages and probes alone", async () => {
  const { url, settings } = await startServer();
  for (let count = 1; count < perService.limit; count++)
    await limitVisitor({ settings, clock: testClock() }, "/mcp", "127.0.0.1");
  expect((await fetch(`${url}/mcp`)).status).toBe(200);
  for (const path of ["/mcp", "/mcp/cards", "/photos/k7m2p9/640.webp", "/api/stripe/webhook"]) {
    const { status, headers } = await fetch(url + path);
    expect([status, headers.has("retry-after")], path).toEqual([429, true]);
  }
  for (const path of ["/fr", "/api/health"]) expect((await fetch(url + path)).status).toBe(200);
});

test("a page's policy admits only its own scripts, and photos from the photo origin", async () => {
  const { url } = await startServer({ PHOTO_CDN_URL: "https://cdn.oprit.test/photos" });
  const [first, second] = [(await fetch(`${url}/fr`)).headers, (await fetch(`${url}/fr`)).headers];
  expect(first.get("content-security-policy")).toMatch(/script-src 'self' 'nonce-[\w-]+';/);
  expect(first.get("content-security-policy")).toContain(
    "img-src 'self' data: blob: https://cdn.oprit.test; connect-src 'self' https://cdn.oprit.test;",
  );
  expect(first.get("content-security-policy")).not.toBe(second.get("content-security-policy"));
  expect(first.get("strict-transport-security")).toBe("max-age=31536000");
});

test("Next is told the page's own policy, whatever the caller sent, and no other site may frame it", async () => {
  const { url } = await startServer();
  const page = await fetch(`${url}/fr`, {
    headers: { "content-security-policy": "script-src 'nonce-hers'" },
  });
  const policy = page.headers.get("content-security-policy");
  expect(await page.json()).toMatchObject({ policy });
  expect(policy).toContain("object-src 'none'; base-uri 'none'; frame-ancestors 'none'");
});

test.each(["/fr", "/photos/k7m2p9/640.webp", "/api/v1/search"])(
  "no browser may guess the type of %s",
  async (path) => {
    const { url } = await startServer();
    expect((await fetch(url + path)).headers.get("x-content-type-options")).toBe("nosniff");
  },
);

test("while the database is away, only what does without it is served", async () => {
  const { url } = await startServer({}, { isDatabaseAway: () => true });
  for (const path of ["/fr", "/mcp", "/api/health"]) {
    const { status, headers } = await fetch(url + path);
    expect([status, headers.get("retry-after")], path).toEqual([503, "5"]);
  }
  for (const path of ["/_next/static/a.js", "/photos/k7m2p9/640.webp", "/api/health/live"])
    expect((await fetch(url + path)).status, path).toBe(200);
});

test("with browsing stuck, the rest is served, newcomers are refused, and those who left are dropped", async () => {
  const started = [];
  let goOn = () => {};
  const stuck = new Promise((resolve) => {
    goOn = resolve;
  });
  const { url, lines, listener } = await startServer({}, {}, (request) => {
    started.push(request.url);
    return request.url.startsWith("/nl/search") && stuck;
  });
  let arrived = 0;
  listener.server.on("request", () => arrived++);
  const { places, mostWaiting } = limits.browsing;
  const inHand = Array.from({ length: places }, () => fetch(`${url}/nl/search?first`));
  await vi.waitUntil(() => started.length === places, 10_000);
  const waiting = Array.from({ length: mostWaiting }, () =>
    send(`${url}/nl/search?later`, { agent: false }).end(),
  );
  await vi.waitUntil(() => arrived === places + mostWaiting, 10_000);

  const page = await fetch(`${url}/fr/spots/garage-abc`, { headers: { accept: "text/html" } });
  expect([page.status, Number(page.headers.get("retry-after")) >= 3]).toEqual([503, true]);
  expect(await page.text()).toContain("<p>Le site est très sollicité");
  expect(await (await fetch(`${url}/api/v1/search?language=de`)).json()).toMatchObject({
    code: "service_unavailable",
    detail: expect.stringContaining("sehr viel los"),
  });
  const call = await fetch(`${url}/mcp`, { method: "POST", headers: { "accept-language": "en" } });
  expect((await call.json()).error.message).toContain("very busy");
  for (const path of ["/api/health", "/fr/checkout/return", "/fr/bookings/abc", "/fr/owner"])
    expect((await fetch(url + path)).status, path).toBe(200);
  for (const path of ["/api/stripe/webhook", "/api/v1/checkouts", "/fr/spots/garage-abc"])
    expect((await fetch(url + path, { method: "POST" })).status, path).toBe(200);

  for (const request of waiting) request.on("error", () => {}).destroy();
  await vi.waitUntil(() => lines.filter(({ status }) => status === 499).length === mostWaiting, 10_000);
  goOn();
  await Promise.all(inHand);
  expect((await fetch(`${url}/nl/search`)).status).toBe(200);
  expect(started).not.toContain("/nl/search?later");
});

test("until the app is ready, a health check is told to come back", async () => {
  const listener = await listen({ host: "127.0.0.1", port: await freePorts() });
  onTestFinished(listener.close);
  const { status, headers } = await fetch(`http://127.0.0.1:${listener.port}/api/health`);
  expect([status, headers.get("retry-after")]).toEqual([503, "1"]);
});
