import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { loadavg } from "node:os";
import path from "node:path";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { stringify } from "csv-stringify/sync";
import { computeCacheBustingSearchParam } from "next/dist/shared/lib/router/utils/cache-busting-search-param.js";
import pg from "pg";
import { Client } from "undici";
import { addDays } from "@/lib/core/brussels-time";
import { languages } from "@/lib/core/language";
import { searchPath, spotPath } from "@/lib/core/links";
import { toDecimal } from "@/lib/core/money";
import { wholeDays } from "@/lib/core/stay";
import { seededRandom } from "@/lib/platform/seeded-random";
import { count, machine, postgresVersion, table } from "../markdown";
import { cpuMsOf, startSite } from "../site";
import { anyStay, cities, createWorld, firstDay } from "../world";

const size = 3000;
/** Requests in a row, so that Linux's hundredths of a second are fine enough. */
const turn = 25;

const places = [
  ...cities.map(({ name }) => name),
  "Gent-Sint-Pieters",
  "Bruxelles-Nord",
  "Ixelles",
  "Berchem",
];

const [spotMark, resultsMark, homeMark] = ['id="availability"', "<article", 'name="destination"'];
const home = (random) => [`/${random.pick(languages)}`, homeMark];

/** None of these is answered from memory. `visit` gives a path, and what the page must hold. */
const pages = [
  {
    name: "Spot, each one new",
    target: 5,
    visit: (random, spots) => [
      spotPath(random.pick(languages), random.pick(spots), anyStay(random)),
      spotMark,
    ],
  },
  {
    name: "Results, each one new",
    target: 2.5,
    visit: (random) => [
      searchPath(random.pick(languages), random.pick(places), anyStay(random)),
      resultsMark,
    ],
  },
  { name: "Home, with a cookie", target: 4, headers: { cookie: "oprit_checkout=visitor" }, visit: home },
];

/** A festival's crowd asks for 36 pages of a kind, each ten times. Nobody has asked for them before. */
const crowdSize = 360;
const destination = cities[0].name;
const festivalDay = (number) => wholeDays(addDays(firstDay, 61 + number));
const crowds = [
  {
    name: "Spot, in a crowd",
    target: 5,
    visit: (random, spots) => [
      spotPath(random.pick(languages), spots[random.between(0, 8)], festivalDay(0), { destination }),
      spotMark,
    ],
  },
  {
    name: "Results, in a crowd",
    target: 2.5,
    visit: (random) => [
      searchPath(random.pick(languages), destination, festivalDay(random.between(0, 8))),
      resultsMark,
    ],
  },
  { name: "Home, in a crowd", target: 4, visit: home },
  {
    name: "Spot, clicked by a crowd",
    target: 5,
    isClick: true,
    visit: (random, spots) => [
      spotPath(random.pick(languages), spots[random.between(9, 17)], festivalDay(0), { destination }),
      "availability",
    ],
  },
  {
    name: "Results, clicked by a crowd",
    target: 2.5,
    isClick: true,
    visit: (random) => [
      searchPath(random.pick(languages), destination, festivalDay(random.between(0, 8))),
      "/spots/quiet-",
    ],
  },
];

/** What Next's router sends for a link on the home page. */
async function clickOn(path) {
  const language = path.slice(1, 3);
  const page = ["", { children: [["locale", language, "d", null], { children: ["__PAGE__", {}] }] }];
  const tree = encodeURIComponent(JSON.stringify(page));
  return {
    path: `${path}&_rsc=${await computeCacheBustingSearchParam(undefined, undefined, tree, `/${language}`)}`,
    headers: { accept: "*/*", rsc: "1", "next-router-state-tree": tree, "next-url": `/${language}` },
  };
}

export async function measure({ serverUrl, present, earlier, rounds, defer }) {
  const world = createWorld(size);
  const sites = [];
  for (const build of [earlier, present].filter(Boolean))
    sites.push(await filledSite(build, world, { serverUrl, defer }));

  for (const site of sites) for (const page of pages) await browse(site, page, 5 * rounds);
  const turns = Math.ceil((2 * rounds) / turn);
  const totals = new Map(
    [...crowds, ...pages].map((page) => [
      page,
      sites.map(() => ({ server: 0, database: 0, html: 0, sent: 0 })),
    ]),
  );
  async function addTurn(page, requests, ofAll) {
    for (const [column, site] of sites.entries())
      for (const [name, value] of Object.entries(await costOf(site, page, requests)))
        totals.get(page)[column][name] += value / ofAll;
  }
  for (let round = 0; round < turns; round++)
    for (const page of pages) await addTurn(page, turn, turns * turn);
  for (const crowd of crowds) await addTurn(crowd, crowdSize, crowdSize);

  const versions = [await postgresVersion(sites[0])];
  return [
    report(sites, totals),
    `Means of ${crowdSize} requests for a crowd and else ${turns * turn}, among ${count(size)} spots. ${machine({ load: loadavg()[0], versions })}`,
  ].join("\n\n");
}

function report(sites, totals) {
  const cpu = ({ server, database }) => server + database;
  const columns = {
    "CPU, ms": (cost) => cpu(cost).toFixed(1),
    "Of which PostgreSQL": ({ database }) => database.toFixed(1),
    "HTML, kB": ({ html }) => (html / 1000).toFixed(0),
    "Sent, kB": ({ sent }) => (sent / 1000).toFixed(0),
  };
  const rows = [...totals].map(([{ name, target }, costs]) => {
    const [before, after] = costs;
    const ratio = after && cpu(before) / cpu(after);
    return [
      name,
      ...Object.values(columns).map((write) => costs.map(write).join(" → ")),
      `${target}×`,
      after ? `${ratio.toFixed(1)}×${ratio < target ? " (missed)" : ""}` : "needs `--against`",
    ];
  });
  return table(
    [sites.map(({ name }) => name).join(" → "), ...Object.keys(columns), "Target", "Less CPU"],
    rows,
  );
}

/** Listings come from the build's own import, so they suit its schema. Occupancy is the same in every schema. */
async function filledSite(build, world, options) {
  const site = await startSite(build, options);
  const file = path.join(site.dataDir, "listings.csv");
  await writeFile(file, stringify(world.map(listingOf), { header: true }));
  execFileSync(
    process.execPath,
    [build.executable, "listings", "import", file, "--owner", "owner@example.com", "--publish"].concat([
      "--data-dir",
      site.dataDir,
    ]),
    {
      env: {
        DATABASE_URL: site.databaseUrl,
        PUBLIC_URL: "http://localhost",
        APP_SECRET: "the same secret on every instance",
      },
      stdio: "pipe",
    },
  );

  const pool = new pg.Client(site.databaseUrl);
  await pool.connect();
  options.defer(() => pool.end());
  const taken = world.flatMap(({ id, occupancies }) => occupancies.map(({ during }) => ({ id, ...during })));
  await pool.query(
    `insert into occupancies (spot_id, kind, during)
    select spots.id, 'booking', tstzrange(to_timestamp(start / 1000), to_timestamp("end" / 1000))
    from json_to_recordset($1) as taken (id text, start bigint, "end" bigint) join spots on reference = taken.id`,
    [JSON.stringify(taken)],
  );
  await pool.query("vacuum analyze");
  const { rows: spots } = await pool.query("select id, name from spots order by reference");
  const client = new Client(site.url);
  options.defer(() => client.close());
  // Each build draws the same visits.
  return { ...site, name: build.name, pool, spots, client, random: seededRandom(1), nonces: new Set() };
}

function listingOf(spot) {
  const euros = (cents) => cents && toDecimal(cents);
  return {
    reference: spot.id,
    name: `Quiet ${spot.type} near the centre`,
    street: "Stationsstraat",
    postcode: "3000",
    city: "Leuven",
    latitude: spot.latitude,
    longitude: spot.longitude,
    type: spot.type,
    spaces: spot.spaces,
    day_price: euros(spot.dayPrice),
    hour_price: euros(spot.hourPrice),
    weekend_price: euros(spot.weekendPrice),
    week_price: euros(spot.weekPrice),
    opening_hours: spot.openingHours,
    features: "covered,lit",
    description: "Easy to reach, with room to open both doors. ".repeat(4),
  };
}

async function costOf(site, page, requests) {
  const [backends, server] = [await backendTimes(site), site.cpuMs()];
  const bytes = await browse(site, page, requests);
  const spent = [...(await backendTimes(site))].map(([pid, ms]) => ms - (backends.get(pid) ?? 0));
  return { ...bytes, server: site.cpuMs() - server, database: spent.reduce((sum, ms) => sum + ms, 0) };
}

/** Of the site's connections. A database on another machine counts for nothing. */
async function backendTimes({ pool }) {
  const { rows } = await pool.query(
    `select pid from pg_stat_activity
    where datname = current_database() and backend_type = 'client backend' and pid <> pg_backend_pid()`,
  );
  return new Map(rows.filter(({ pid }) => existsSync(`/proc/${pid}`)).map(({ pid }) => [pid, cpuMsOf(pid)]));
}

async function browse({ client, random, spots, nonces }, page, requests) {
  const bytes = { html: 0, sent: 0 };
  for (let request = 0; request < requests; request++) {
    const [address, expected] = page.visit(random, spots);
    const { path, headers: own } = page.isClick ? await clickOn(address) : { ...page, path: address };
    const headers = { accept: "text/html", "accept-encoding": "gzip, deflate, br", ...own };
    const answer = await client.request({ method: "GET", path, headers });
    const sent = Buffer.from(await answer.body.arrayBuffer());
    const html = (answer.headers["content-encoding"] === "br" ? brotliDecompressSync : gunzipSync)(sent);
    const nonce = /nonce-([^']+)/.exec(answer.headers["content-security-policy"])[1];
    const hasNonce = page.isClick || html.includes(`nonce="${nonce}"`);
    const isRight = html.includes(expected) && hasNonce && !nonces.has(nonce);
    if (answer.statusCode !== 200 || !isRight) throw new Error(`${path} gave the wrong page.`);
    nonces.add(nonce);
    bytes.html += html.length;
    bytes.sent += sent.length;
  }
  return bytes;
}
