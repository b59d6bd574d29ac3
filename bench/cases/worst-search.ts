import { deepStrictEqual } from "node:assert";
import { readFileSync } from "node:fs";
import { loadavg } from "node:os";
import { addDays } from "@/lib/core/brussels-time";
import { distanceM } from "@/lib/core/geo";
import { parseStay } from "@/lib/core/parse-stay";
import { rebuildSpotIndex } from "@/lib/search/update-spot-index";
import { bruteForceSearch } from "@/tests/search/brute-force";
import { servers, startMeilisearch } from "@/tests/support/servers";
import { checkAnswer } from "../check";
import { clientOf, toolResultOf } from "../client";
import { count, machine, postgresVersion, table } from "../markdown";
import { contextOn } from "../searches";
import { seededPostgres } from "../seed";
import { startSite, untilIdle } from "../site";
import { interleave } from "../timing";
import { cities, createVariedWorld, events, firstDay } from "../world";

const [size, target] = [100_000, 25];
const [centre] = cities;
const day = (offset) => addDays(firstDay, offset);

const plain = { from: day(23) };
const timed = { ...plain, to: day(24), start_time: "09:00", end_time: "10:00" };
const tenWeeks = { from: day(22), to: day(91) };
const everyDay = { ...tenWeeks, weekdays: "mo,tu,we,th,fr,sa,su" };
const everyNight = { ...everyDay, start_time: "23:00", end_time: "00:00" };
const wide = { radius_km: 100, limit: 50 };
const byPrice = { ...wide, sort: "price" };
const everyFilter = {
  type: "garage,lot,carport",
  features: "covered,lit,charger,gated,step_free",
  vehicle_height_cm: 200,
};

/** Each is tried at every entry point that takes all its inputs. */
export const searches = {
  "`keywords=gare`": { ...plain, keywords: "gare" },
  "`keywords=gare`, 100 km": { ...plain, ...wide, keywords: "gare" },
  "A keyword that all hold, sold out": { from: events["sold out"].day, keywords: "garage" },
  "Ten keywords that never meet, 99 km": {
    ...plain,
    radius_km: 99,
    keywords: "garage leuven stationsstraat 3000 debade debaki covered lit north south",
  },
  "Timed, with a `max_total` that nothing meets": { ...timed, max_total: 3.5 },
  "The same, 100 km": { ...timed, ...wide, max_total: 3.5 },
  "A day with a `max_total` that nothing meets, 99 km": { ...plain, radius_km: 99, max_total: 3 },
  "By price, 100 km": { ...timed, ...byPrice },
  "By price, 100 km, a cursor near the end": { ...plain, ...byPrice, cursor: "p50000-1900-0" },
  "By price, 100 km, 70 periods": { ...everyNight, from: day(62), to: day(131), ...byPrice },
  "The same, a cursor near the end": {
    ...everyNight,
    from: day(62),
    to: day(131),
    ...byPrice,
    cursor: "p0-100000-0",
  },
  "A cursor at 99 km": { ...plain, ...wide, cursor: "99000-0-0" },
  "A cursor at 2,990 m": { ...everyNight, limit: 50, cursor: "2990-0-0" },
  "70 days, sold out": { ...tenWeeks, radius_km: 1 },
  "70 days, 100 km, with a `max_total`": { ...tenWeeks, ...wide, max_total: 150 },
  "70 free days, 99 km, with a `max_total`": { from: day(85), to: day(154), radius_km: 99, max_total: 150 },
  "70 free days, 99 km, with a `max_total` just too low": {
    from: day(85),
    to: day(154),
    radius_km: 99,
    max_total: 199,
  },
  "70 booked days, 99 km, with a `max_total`": {
    from: day(0),
    to: day(69),
    radius_km: 99,
    type: "driveway,garage,carport",
    max_total: 195,
  },
  "70 periods, sold out": { ...everyDay, radius_km: 1 },
  "70 periods, 100 km, with a `max_total`": { ...everyNight, ...wide, max_total: 50 },
  "Monthly, 99 km, with a `max_total`": { from: day(85), monthly: true, radius_km: 99, max_total: 50 },
  "Monthly nights, sold out": {
    radius_km: 1,
    from: day(1),
    monthly: true,
    weekdays: everyDay.weekdays,
    start_time: "19:00",
    end_time: "07:00",
  },
  "Filters that nothing meets": { ...everyDay, ...everyFilter },
  "Every filter, 70 periods, 99 km": {
    ...everyDay,
    ...everyFilter,
    radius_km: 99,
    keywords: "garage",
    max_total: 150,
  },
  "The sold-out day": { from: events["sold out"].day, radius_km: 1 },
};

const destination = `${centre.latitude}, ${centre.longitude}`;

const lists = {
  "`keywords=gare`, all of Belgium": { keywords: "gare" },
  "A keyword that all hold, all of Belgium": { keywords: "garage" },
  "A keyword that all hold": { destination, keywords: "garage" },
  "A cursor at 99 km": { destination, radius_km: 100, cursor: "99000-0-0" },
};

export async function measure({ serverUrl, present, rounds, defer }) {
  if (!servers.Meilisearch) throw new Error("This case needs Meilisearch: see docs/measure-it.md.");
  const world = createVariedWorld(size);
  const postgres = await seededPostgres(serverUrl, world, "varied");
  defer(postgres.close);
  const start = async (env) => {
    const site = await startSite(present, { serverUrl, defer, env: { DATABASE_URL: postgres.url, ...env } });
    return { ...site, client: clientOf(site.url, defer) };
  };
  // Each round takes as long as a few hundred plain searches.
  const turns = { warmUp: 3, rounds: Math.ceil(rounds / 10) };

  const site = await start({});
  const first = await timeFirst(site);
  const everySearch = await timeEntryPoints(world, site.client, () => true, turns);
  await site.stop();

  const meilisearch = await startMeilisearch();
  defer(meilisearch.stop);
  await indexTexts(postgres, meilisearch);
  const withEngine = await start(meilisearch.settings);
  await untilIdle(withEngine);
  const byKeyword = await timeEntryPoints(world, withEngine.client, (input) => input.keywords, turns);

  const columns = [
    ...everySearch,
    ...byKeyword.map((column) => ({ ...column, name: `${column.name}, Meilisearch` })),
  ];
  return [
    ...report(columns),
    `The server was idle ${first.idleAfterSeconds} s after it was ready, in ${first.residentMb} MB. Its first search of all Belgium then took ${first.ms} ms.`,
    machine({ load: loadavg()[0], versions: [await postgresVersion(postgres)] }),
  ].join("\n\n");
}

async function timeFirst(site) {
  const { client, child } = site;
  const readyAt = performance.now();
  await untilIdle(site);
  const idleAfterSeconds = Math.round((performance.now() - readyAt) / 1000 - 1);
  const residentKb = readFileSync(`/proc/${child.pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/)[1];
  for (let count = 0; count < 100; count++)
    await client.callTool("/mcp/catalog", "list_spots", { destination });
  const started = performance.now();
  await client.callTool("/mcp/catalog", "list_spots", { keywords: "gare" });
  const ms = Math.round(performance.now() - started);
  return { idleAfterSeconds, residentMb: Math.round(residentKb / 1024), ms };
}

/** The seed leaves the triggers out, which would have copied the texts. */
async function indexTexts(postgres, meilisearch) {
  await postgres.pool.query(`
    insert into spot_texts select id, latitude, longitude, position, searchable_words(spots) from spots
    where not exists (select from spot_texts)`);
  await rebuildSpotIndex(contextOn(postgres, meilisearch.settings));
}

async function timeEntryPoints(world, client, isWanted, turns) {
  const entryPoints = [
    {
      name: "API",
      inputs: { plain, ...searches },
      run: (input) => client.get(`/api/v1/search?${new URLSearchParams({ destination, ...input })}`),
      judge: (body, input) =>
        checkAnswer(JSON.parse(body), rightAnswer(world, input).slice(0, input.limit ?? 20)),
    },
    {
      name: "Tool",
      inputs: { plain, ...searches },
      takes: ({ cursor, keywords }) => !cursor && !keywords,
      run: ({ limit, ...input }) =>
        client.callTool("/mcp", "search_parking_spots", { destination, ...input }),
      judge: (body, input) => checkAnswer(toolResultOf(body), rightAnswer(world, input).slice(0, 10)),
    },
    {
      name: "Catalogue",
      inputs: { plain: { destination }, ...lists },
      run: (input) => client.callTool("/mcp/catalog", "list_spots", input),
      judge: (body, input) =>
        deepStrictEqual(
          toolResultOf(body).spots.map(({ id }) => id),
          rightList(world, input),
        ),
    },
  ];
  const columns = [];
  for (const { name, inputs, takes = () => true, run, judge } of entryPoints) {
    const taken = Object.entries(inputs).filter(
      ([search, input]) => search === "plain" || (takes(input) && isWanted(input)),
    );
    if (taken.length === 1) continue;
    console.error(`Timing: ${name}`);
    for (let count = 0; count < 500; count++) await run(inputs.plain);
    const contenders = taken.map(([search, input]) => ({ search, prepare: () => input, run, judge }));
    // A plain search that follows a slow one finds the processor's caches cold, which would flatter the ratios.
    const [plainly] = await interleave(contenders.slice(0, 1), { warmUp: 0, rounds: 100 });
    columns.push({ name, plainMs: plainly.p50, rows: await interleave(contenders.slice(1), turns) });
  }
  return columns;
}

function remembering(work) {
  const answers = new Map();
  return (world, input) => answers.get(input) ?? answers.set(input, work(world, input)).get(input);
}

function holdingWords(world, keywords) {
  if (!keywords) return world;
  return world.filter(({ name, description, features }) => {
    const words = `${name} ${description} ${features.join(" ")} leuven 3000 stationsstraat`
      .toLowerCase()
      .split(" ");
    return keywords.split(" ").every((keyword) => words.includes(keyword));
  });
}

function after(cursor, spots) {
  if (!cursor) return spots;
  const [metres, total] = cursor.match(/\d+/g).map(Number);
  return spots.filter((spot) =>
    cursor.startsWith("p") ? (spot.total - total || spot.metres - metres) >= 0 : spot.metres >= metres,
  );
}

const rightAnswer = remembering(
  (world, { radius_km = 3, sort, cursor, keywords, type, features, ...input }) => {
    const now = new Date();
    const filters = { ...input, type: type?.split(","), features: features?.split(",") };
    const query = {
      centre,
      radiusKm: radius_km,
      stay: parseStay(input, now),
      now,
      filters,
      sort,
      monthlyDays: 215,
    };
    return after(cursor, bruteForceSearch(holdingWords(world, keywords), query).spots).slice(0, 50);
  },
);

const rightList = remembering((world, input) => {
  const [from, radiusKm] = input.destination
    ? [centre, input.radius_km ?? 3]
    : [{ latitude: 50.847, longitude: 4.352 }, 300];
  const spots = holdingWords(world, input.keywords)
    .filter((spot) => distanceM(from, spot) <= radiusKm * 1000)
    .map((spot) => ({ id: spot.id, metres: Math.round(distanceM(from, spot)), total: spot.dayPrice }))
    .sort((a, b) => a.metres - b.metres || a.total - b.total || (a.id < b.id ? -1 : 1));
  return after(input.cursor, spots)
    .slice(0, 20)
    .map(({ id }) => id);
});

function report(columns) {
  const cell = ({ plainMs }, row) => {
    const ratio = row.p50 / plainMs;
    return `${row.p50.toFixed(0)} ms, ${ratio.toFixed(1)}×${ratio > target ? " (missed)" : ""}`;
  };
  const tableOf = (title, names, shown) =>
    table(
      [
        `${title} at ${count(size)} spots; the target is at most ${target}×`,
        ...shown.map(({ name }) => name),
      ],
      [
        ["Plain", ...shown.map(({ plainMs }) => `${plainMs.toFixed(1)} ms`)],
        ...names.map((name) => [
          name,
          ...shown.map((column) => {
            const row = column.rows.find(({ search }) => search === name);
            return row ? cell(column, row) : "";
          }),
        ]),
      ],
    );
  const isList = ({ name }) => name.startsWith("Catalogue");
  return [
    tableOf(
      "Searches",
      Object.keys(searches),
      columns.filter((column) => !isList(column)),
    ),
    tableOf("Lists", Object.keys(lists), columns.filter(isList)),
  ];
}
