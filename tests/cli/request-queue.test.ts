import { EventEmitter } from "node:events";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createRequestQueue, limits } from "@/cli/server/request-queue";
import { routeOf } from "@/cli/server/routes";

const turn = () => new Promise((resolve) => setImmediate(resolve));

beforeEach(() => vi.useFakeTimers({ toFake: ["performance", "setInterval", "clearInterval"] }));
afterEach(() => vi.useRealTimers());

/** A server on a set clock, where `work` is a turn of the event loop that answers the oldest request in hand. */
function startQueue({ isDatabaseBusy = () => false } = {}) {
  const server = new EventEmitter();
  const queue = createRequestQueue(server, isDatabaseBusy);
  const requests = [];
  const having = (state, urgency) =>
    requests.filter((each) => each.state === state && (!urgency || each.urgency === urgency));
  function ask(urgency, count = 1) {
    for (let sent = 0; sent < count; sent++) {
      const request = Object.assign(new EventEmitter(), { urgency, state: "waiting", at: performance.now() });
      requests.push(request);
      queue.wait(urgency, request).then((state) => {
        Object.assign(request, { state, waitedMs: performance.now() - request.at });
      });
    }
  }
  async function work(ms) {
    await turn();
    vi.advanceTimersByTime(ms);
    const [oldest] = having("started");
    if (oldest) Object.assign(oldest, { state: "answered" }).emit("close");
  }
  async function settle() {
    for (let count = 0; count < 200; count++) await turn();
  }
  return { server, having, ask, work, settle };
}

test("a cold server, whose first pages take seconds, refuses nothing", async () => {
  const { ask, work, having } = startQueue();
  ask("browsing", 100);
  for (const ms of [8000, 3000, 1000, 500, ...Array(130).fill(20)]) {
    await work(ms);
    if (ms > 20) ask("browsing", 6);
  }
  expect(having("answered")).toHaveLength(124);
});

test("a few visitors are never refused, however slow it stays", async () => {
  const { ask, work, having } = startQueue();
  ask("browsing", 14);
  for (let count = 0; count < 200; count++) {
    ask("browsing");
    await work(2000);
  }
  expect(having("refused")).toEqual([]);
});

test("a long line that moves quickly is no overload", async () => {
  const { ask, work, having } = startQueue();
  ask("browsing", 200);
  for (let count = 0; count < 1500; count++) {
    await work(2);
    ask("browsing");
  }
  expect(having("refused")).toEqual([]);
});

test("at ten times the load, browsing is refused at once, what is let in waits a second, and it recovers", async () => {
  const { ask, work, having } = startQueue();
  for (let count = 0; count < 600; count++) {
    ask("browsing", 10);
    if (count % 20 === 0) for (const urgency of ["booked", "buying", "working"]) ask(urgency);
    await work(20);
  }
  const refused = having("refused");
  expect(having("refused", "browsing")).toHaveLength(refused.length);
  expect(refused.filter(({ at, waitedMs }) => at > 3000 && waitedMs > 0)).toEqual([]);
  expect(having("answered", "browsing").at(-1).waitedMs).toBeLessThan(1200);

  for (let count = 0; count < 150; count++) await work(20);
  expect(having("answered", "buying").map(({ waitedMs }) => waitedMs)).toEqual(Array(30).fill(0));
  ask("browsing", 200);
  await turn();
  expect(having("refused")).toHaveLength(refused.length);
});

test("of a crowd that came at once, those who would wait over five seconds are told so early", async () => {
  const { ask, work, having } = startQueue();
  ask("browsing", 250);
  for (let count = 0; count < 250; count++) await work(50);
  const longestMs = (state) => Math.max(...having(state).map(({ waitedMs }) => waitedMs));
  expect(having("answered").length + having("refused").length).toBe(250);
  expect(having("refused").length).toBeGreaterThan(50);
  expect(longestMs("refused")).toBeLessThan(3000);
  expect(longestMs("answered")).toBeLessThan(8000);
});

test("a rush of buyers is taken whole, and keeps neither a pass nor a search waiting", async () => {
  const { ask, having, settle } = startQueue();
  ask("buying", 2000);
  ask("booked");
  ask("browsing");
  await turn();
  expect(having("started").map(({ urgency }) => urgency)).toEqual(["buying", "booked", "browsing"]);
  await settle();
  expect(having("refused")).toEqual([]);
  ask("buying", limits.buying.mostWaiting);
  await turn();
  expect(having("waiting")).toHaveLength(limits.buying.mostWaiting);
});

test.each([false, true])(
  "slow requests give up their places, unless the database is busy: %s",
  async (isBusy) => {
    const { ask, having, settle } = startQueue({ isDatabaseBusy: () => isBusy });
    const { places } = limits.browsing;
    ask("browsing", 100);
    await settle();
    expect(having("started")).toHaveLength(places);
    vi.advanceTimersByTime(2000);
    await settle();
    expect(having("started")).toHaveLength(isBusy ? places : 2 * places);
  },
);

test("new connections go before new work, but not for ever", async () => {
  const { server, ask, having } = startQueue();
  ask("browsing");
  let turns = 0;
  for (; having("started").length === 0; turns++) {
    server.emit("connection");
    await turn();
  }
  expect(turns).toBe(32);
});

test.each([
  ["GET /api/health/live", "health", undefined],
  ["POST /api/stripe/webhook", "webhook", "booked"],
  ["GET /de/checkout/return", "return", "booked"],
  ["GET /bookings/abc", "pass", "booked"],
  ["POST /nl/bookings/abc/extend", "pass", "booked"],
  ["GET /api/v1/bookings/abc", "pass", "booked"],
  ["POST /nl/spots/garage-abc", "checkout", "buying"],
  ["POST /api/v1/checkouts", "checkout", "buying"],
  ["GET /nl/bookings", "account", "working"],
  ["GET /nl/owner/bookings/abc", "owner", "working"],
  ["POST /mcp/support", "staff", "working"],
  ["GET /nl/spots/garage-abc", "spot", "browsing"],
  ["POST /nl/spots/garage-abc/report", "spot", "browsing"],
  ["POST /mcp", "mcp", "browsing"],
  ["GET /", "home", "browsing"],
  ["GET /fr", "home", "browsing"],
  ["GET /api/healthy", "api", "browsing"],
  ["GET /anything/else", "other", "browsing"],
])("%s is the route %s, with the urgency %s", (request, name, urgency) => {
  expect(routeOf(...request.split(" "))).toMatchObject({ name, urgency });
});
