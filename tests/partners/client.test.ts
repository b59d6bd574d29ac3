import { describe, expect, test } from "vitest";
import { addPartner } from "@/lib/partners/manage-partners";
import { searchPartners } from "@/lib/partners/search-partners";
import { searchSpots } from "@/lib/search/search-spots";
import { suiteContext } from "../support/context";
import { addSpot } from "../support/spots";
import { addSite, never, unavailable } from "./support";

const context = suiteContext();

test.each([
  { eventStream: false, jsonText: false },
  { eventStream: true, jsonText: false },
  { eventStream: false, jsonText: true },
  { eventStream: true, jsonText: true },
])("a partner's answer is read by its mapping: %j", async (options) => {
  const { site, ask } = await addSite(context, options);
  expect((await ask()).spots[0]).toEqual({
    id: "41",
    name: "Box 41 aan de Kouter",
    url: `${site.origin}/nl/te-huur/41-box-41-aan-de-kouter?dag=1`,
    address: "Kouter 12, 9000 Gent",
    photos: [1, 2, 3, 4, 5].map((number) => `${site.origin}/beelden/${number}.jpg`),
    dayPrice: 1150,
  });
  expect(site.seen.handshakes).toMatchObject([{ title: "Oprit direct search (no language model)" }]);
});

test("a malformed row is dropped, and of a photo elsewhere only the photo", async () => {
  const { site, ask } = await addSite(context);
  site.rows = [
    null,
    "text",
    site.row(1, { titel: " " }),
    site.row(2, { tarief: { dag: -5 } }),
    site.row(3, { pagina: "https://example.com/nl/te-huur/3-box" }),
    site.row(4, {
      titel: "<b>Box</b>\u0000\u202e\nvier",
      beelden: [{ src: "https://example.com/4.jpg" }, 4],
    }),
    site.row(4),
  ];
  expect(await ask()).toMatchObject({
    spots: [{ id: "4", name: "<b>Box</b> vier", photos: [] }],
    droppedRows: 6,
  });
});

describe("a 2025 session", () => {
  test("is shared for 30 minutes", async () => {
    const { site, ask } = await addSite(context);
    await Promise.all([ask(), ask(), ask()]);
    context.clock.advance({ minutes: 29 });
    await ask();
    expect(site.seen.handshakes).toHaveLength(1);
    context.clock.advance({ minutes: 1 });
    await ask();
    expect(site.seen.handshakes).toHaveLength(2);
  });

  test("that expired is replaced once, also when requests race", async () => {
    const { site, ask } = await addSite(context);
    await ask();
    site.eraseSessions();
    for (const { spots } of await Promise.all([ask(), ask(), ask()])) expect(spots).toHaveLength(2);
    expect(site.seen.handshakes).toHaveLength(2);
  });

  test("that is lost again is not tried a third time", async () => {
    const { site, ask } = await addSite(context, { keepsSessions: false });
    await expect(ask()).rejects.toMatchObject(unavailable);
    expect(site.seen.handshakes).toHaveLength(2);
  });

  test("needs `legacy` at a server that fails when asked about 2026", async () => {
    const asked = await addSite(context, { failsOnProbe: true });
    await expect(asked.ask()).rejects.toMatchObject(unavailable);
    const told = await addSite(context, { name: "Old", failsOnProbe: true, legacy: true });
    expect((await told.ask()).spots).toHaveLength(2);
  });
});

test.each([
  ["never answers the call", (site) => Object.assign(site, { beforeCall: never }), /No answer in 500 ms/],
  [
    "never answers the handshake",
    (site) => Object.assign(site.paths, { "/rpc": never }),
    /No answer in 500 ms/,
  ],
  ["is down", (site) => site.close(), /fetch failed/],
  ["answers with an error", (site) => answer(site, { isError: true }), /answered: Oei/],
  ["answers in prose", (site) => answer(site, {}), /neither structured content nor JSON/],
  ["answers without end", (site) => answer(site, { structuredContent: { a: "a".repeat(3e6) } }), /too long/],
])("a partner that %s is unavailable", async (_, misbehave, cause) => {
  const { site, ask } = await addSite(context);
  misbehave(site);
  const error = await ask(cause.source.includes("500") ? { milliseconds: 500 } : {}).catch(
    (thrown) => thrown,
  );
  expect(error).toMatchObject(unavailable);
  expect(error.cause.message).toMatch(cause);
});

function answer(site, result) {
  site.beforeCall = () => ({ content: [{ type: "text", text: "Oei" }], ...result });
}

test("a caller who gives up stops waiting, and the session stays", async () => {
  const { site, ask } = await addSite(context);
  const caller = new AbortController();
  site.beforeCall = () => {
    caller.abort();
    return never();
  };
  await expect(ask({ signal: caller.signal })).rejects.toMatchObject({ cause: { name: "AbortError" } });
  site.beforeCall = () => undefined;
  expect((await ask()).spots).toHaveLength(2);
  expect(site.seen.handshakes).toHaveLength(1);
});

describe("partners' results", () => {
  const own = (destination) => searchSpots(context, { destination, from: "2027-04-22", language: "nl" });
  const search = async (destination, visitor = "a") =>
    searchPartners(context, await own(destination), visitor);

  test("a partner learns the resolved place or a rounded point, never what was typed", async () => {
    const { site } = await addSite(context);
    for (const typed of ["gand", "Bij oma (51.054321, 3.721987)"]) await (await search(typed))[0].spots;
    expect(site.seen.calls.map((call) => call.arguments)).toEqual([
      { waar: "Gent", punt: expect.anything(), van: "2027-04-22" },
      { waar: "51.054, 3.722", punt: { lat: 51.054, lon: 3.722 }, van: "2027-04-22" },
    ]);
  });

  test("one partner's spots come while another hangs and a third is down", async () => {
    const hanging = await addSite(context, { name: "A", beforeCall: never });
    (await addSite(context, { name: "B" })).site.close();
    const { site } = await addSite(context, { name: "C" });
    site.rows.push(site.row(43, { ligging: { meter: 3001 } }));
    const [, down, working] = await search("Gent");
    expect(await down.spots).toEqual([]);
    const photos = expect.arrayContaining([
      { path: expect.stringMatching(/^\/api\/partners\/photo\?/), illustration: false },
    ]);
    expect(await working.spots).toMatchObject([{ id: "41", total: 2300, photos }, { id: "42" }]);
    await expect.poll(() => hanging.site.seen.calls).toHaveLength(1);
  });

  test("partners are asked only while we have fewer than five spots", async () => {
    await addSite(context);
    for (let count = 0; count < 4; count++) await addSpot(context);
    expect(await search("Gare du Midi")).toHaveLength(1);
    await addSpot(context);
    expect(await search("Gare du Midi")).toEqual([]);
  });

  test("a visitor gets 30 searches a minute", async () => {
    await addSite(context);
    const result = await own("Gent");
    for (let count = 0; count < 30; count++) await (await searchPartners(context, result, "eager"))[0].spots;
    expect(await searchPartners(context, result, "eager")).toEqual([]);
    expect(await searchPartners(context, result, "another")).toHaveLength(1);
  });
});

test.each([
  [{ url: "http://example.com" }, "public https://"],
  [{ url: "https://10.0.0.1" }, "public https://"],
  [{ url: "https://example.com/api/mcp" }, "--mapping"],
  [{ name: "$(name)" }, "up to 40 letters"],
  [{ name: "boxen" }, "already is a partner"],
  [{ mapping: { lookup: { tool: "get", arguments: { q: "{typed}" } } } }, "Use only {id}"],
])("adding %j is refused", async (changes, sentence) => {
  await addSite(context);
  await expect(addPartner(context, { name: "New", url: "https://example.com", ...changes })).rejects.toThrow(
    sentence,
  );
});
