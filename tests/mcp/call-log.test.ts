import fc from "fast-check";
import { beforeAll, beforeEach, expect, test } from "vitest";
import { batching, eraseOldCalls, mask, recordCall, writeCalls } from "@/lib/platform/call-log";
import { mcpCalls } from "@/lib/platform/tables";
import { reportCalls } from "@/lib/staff/report-calls";
import { userActor, visitor } from "../support/actors";
import { searchWith } from "../support/mcp-clients";
import { addSpot } from "../support/spots";
import { connect, routeContext, thursday } from "./route";

const context = routeContext();

async function recorded() {
  await writeCalls(context);
  return context.db.select().from(mcpCalls).orderBy(mcpCalls.id);
}

beforeAll(() => addSpot(context));
beforeEach(async () => {
  await writeCalls(context);
  await context.db.delete(mcpCalls);
});

test("a call is written by itself, with what was asked, what was understood and who asked", async () => {
  await searchWith(await connect(), { destination: "gare du midi", from: "tomorrow", language: "fr" });
  await expect
    .poll(() => context.db.select().from(mcpCalls), { timeout: 20_000 })
    .toMatchObject([
      {
        tool: "search_parking_spots",
        arguments: { destination: "gare du midi", from: "tomorrow" },
        understood: { destination: "Bruxelles-Midi", from: "2027-04-21", to: "2027-04-21", days: 1 },
        resultCount: 1,
        errorCode: null,
        client: "oprit-tests",
        protocol: "2026-07-28",
      },
    ]);
});

test("no address, house number or position is kept, wherever it was given", async () => {
  const client = await connect({
    era: "1.x",
    headers: { "x-forwarded-for": "203.0.113.77", "user-agent": "old-host/1.0 (203.0.113.77)" },
  });
  for (const destination of ["Chaussée de Waterloo 1151, Uccle", "Veldstraat 877b Gent", "50.8357, 4.3365"])
    await searchWith(client, { ...thursday, destination });
  await searchWith(client, { from: "50.8357, 4.3365", to: { latitude: 50.8357 }, destination: "a\0b\ud800" });
  const near = { "openai/userLocation": { latitude: 50.8357, longitude: 4.3365 } };
  await searchWith(client, { from: thursday.from }, near);

  const rows = await recorded();
  expect(rows).toHaveLength(5);
  expect(rows[0]).toMatchObject({
    arguments: { destination: "Chaussée de Waterloo # Uccle" },
    client: "old-host",
    protocol: "2025-11-25",
  });
  const kept = JSON.stringify(rows.map(({ durationMs, ...row }) => row));
  expect(kept).not.toMatch(/1151|877|50\.8|4\.3|203\.0/);
});

test("a postcode is kept in the place that was understood, where it cannot be a house number", async () => {
  const client = await connect();
  for (const destination of ["1000 Brussels", "Kaai, 1151 Uccle (50.8357, 4.3365)"])
    await searchWith(client, { ...thursday, destination });
  expect(await recorded()).toMatchObject([
    { arguments: { destination: "# Brussels" }, understood: { destination: "1000 Brussels" } },
    { understood: { destination: "Kaai, # Uccle # #" } },
  ]);
});

test("typed text keeps no digit, unless it is a postcode alone", () => {
  expect(mask({ destination: "9000" })).toEqual({ destination: "9000" });
  expect(mask({ destination: `oprit.test/en/bookings/${"a".repeat(32)}` })).toEqual({ destination: "••••" });
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), fc.nat(9999), fc.string(), (before, number, after) => {
      const typed = `${before}straat${number}${after}`;
      expect(Object.values(mask({ destination: typed, keywords: typed })).join()).not.toMatch(
        /[\p{N}\p{C}]/u,
      );
    }),
    { seed: 6 },
  );
});

test("a log that cannot be written fails no call, and recovers", async () => {
  const client = await connect();
  await context.pool.query("alter table mcp_calls rename to away");
  const answer = await searchWith(client, thursday);
  await writeCalls(context);
  await context.pool.query("alter table away rename to mcp_calls");

  expect(answer.structuredContent.spots).toHaveLength(1);
  await searchWith(client, thursday);
  expect(await recorded()).toHaveLength(1);
});

test("a flood is recorded only up to a limit", async () => {
  const flood = async (errorCode) => {
    for (let sent = 0; sent < batching.maxWaiting + 5; sent++)
      recordCall(context, { tool: "any", arguments: {}, durationMs: 1, errorCode });
    return (await recorded()).length;
  };
  expect(await flood("rate_limited")).toBe(batching.maxRateLimited);
  expect(await flood(undefined)).toBe(batching.maxRateLimited + batching.maxWaiting);
});

test("calls are deleted after 30 days", async () => {
  await searchWith(await connect(), thursday);
  await writeCalls(context);
  context.clock.advance({ days: 30 });
  await eraseOldCalls(context);
  expect(await recorded()).toHaveLength(1);
  context.clock.advance({ minutes: 1 });
  await eraseOldCalls(context);
  expect(await recorded()).toEqual([]);
});

test("the report shows the client that counts nights, and what was not found", async () => {
  const careful = await connect();
  const hotelier = await connect({ era: "1.x", headers: { "user-agent": "hotelier/2" } });
  const twoDays = { ...thursday, to: "2027-04-23" };
  await searchWith(careful, thursday);
  await searchWith(careful, { ...twoDays, start_time: "22:00", end_time: "01:00" });
  await searchWith(careful, { ...thursday, destination: "Xqzzyville" });
  await searchWith(hotelier, twoDays);
  await searchWith(hotelier, { ...twoDays, destination: "Arlon", language: "fr" });
  await writeCalls(context);

  const report = await reportCalls(context, { actor: await userActor(context, undefined, ["support"]) });
  expect(report).toMatchObject({
    total: { calls: 5, errors: 1 },
    tools: [{ tool: "search_parking_spots", calls: 5 }],
    clients: [
      { client: "oprit-tests", protocols: "2026-07-28", daySearches: 1, twoDaySearches: 0 },
      { client: "hotelier", daySearches: 2, twoDaySearches: 2 },
    ],
    errors: [{ value: "place_not_found", calls: 1 }],
    placesNotFound: [{ value: "xqzzyville", calls: 1 }],
    withoutResult: [{ value: "Arlon", calls: 1 }],
  });
  expect(report.days.at(-1)).toEqual({ day: "2027-04-20", calls: 5, errors: 1 });
  expect(report.total.p50).toBeGreaterThan(0);
  for (const actor of [visitor, await userActor(context)])
    await expect(reportCalls(context, { actor })).rejects.toThrow("forbidden");
});
