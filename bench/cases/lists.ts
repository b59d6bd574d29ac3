// Every page and download of owners and staff, with one big lot and with ten times its bookings.
import { readdirSync, readFileSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import path from "node:path";
import { createAppContext } from "@/lib/app-context";
import { identify } from "@/lib/auth/sessions";
import { addDays, instantOf, today } from "@/lib/core/brussels-time";
import { formatMoney } from "@/lib/core/money";
import { findFeedLink, renewFeedLink } from "@/lib/owners/calendar/calendar-feed";
import { linkedCalendars } from "@/lib/owners/linked-calendars/tables";
import { systemClock } from "@/lib/platform/clock";
import { randomSecret } from "@/lib/platform/ids-and-secrets";
import { createLogger } from "@/lib/platform/log";
import { packageFile } from "@/lib/platform/package-files";
import { environmentSchema } from "@/lib/platform/settings";
import { createPublicContext } from "@/lib/public-context";
import { writeDraft } from "@/lib/staff/drafts/write-draft";
import { sumChanges } from "@/lib/staff/finance/sum-changes";
import { sessionCookie } from "@/playwright/support/sign-in";
import { startCluster } from "@/tests/support/cluster";
import { openMigrated } from "@/tests/support/database";
import { dayPrice, festival, seedBigLot, share } from "../big-lot";
import { count, machine, postgresVersion, table } from "../markdown";
import { startSite } from "../site";

const sizes = [4500, 45_000];
const target = 2;
const now = today(new Date());
const year = now.slice(0, 4);

export async function measure({ present, rounds, defer }) {
  const lots = [];
  for (const bookings of sizes) lots.push(await openLot(present, bookings, defer));
  const pages = [];
  for (const name of Object.keys(lots[0].pages)) {
    const runs = lots.map(() => []);
    // The first round loads the page's code.
    for (let round = 0; round <= Math.max(3, rounds / 20); round++)
      for (const [index, lot] of lots.entries()) runs[index].push(await lot.load(lot.pages[name]));
    const [few, many] = runs.map(([_, ...warm]) => medianOf(warm));
    const cpu = (many.server + many.database) / (few.server + few.database);
    pages.push({ name, few, many, cpu, size: many.bytes / few.bytes });
  }
  const downloads = [];
  for (const name of Object.keys(lots[0].downloads))
    downloads.push([name, await lots[0].download(name), await lots[1].download(name)]);

  const both = (few, many) =>
    Object.entries({ server: 1, database: 1, bytes: 1000 }).map(([figure, unit]) =>
      [few, many].map((run) => count(Math.round(run[figure] / unit))).join(" → "),
    );
  const columns = ["Server, ms", "Database, ms", "Size, kB"];
  const ratio = (value) => `${value.toFixed(1)}${value > target ? " (missed)" : ""}`;
  const shown = pages.filter(({ name, cpu, size }) => name in lots[0].named || Math.max(cpu, size) > target);
  const others = pages.filter((page) => !shown.includes(page));
  const most = (figure) => ratio(Math.max(...others.map((page) => page[figure])));
  return [
    table(
      [
        `Page, ${sizes.map(count).join(" → ")} bookings`,
        ...columns,
        `CPU, at most ${target}×`,
        `Size, at most ${target}×`,
      ],
      [
        ...shown.map(({ name, few, many, cpu, size }) => [name, ...both(few, many), ratio(cpu), ratio(size)]),
        [`The worst of the other ${others.length}`, "", "", "", most("cpu"), most("size")],
      ],
    ),
    table(
      ["Download", ...columns, "Longest wait of another request, ms"],
      downloads.map(([name, few, many]) => [name, ...both(few, many), `${few.wait} → ${many.wait}`]),
    ),
    machine({ load: loadavg()[1], versions: [lots[0].version] }),
  ].join("\n\n");
}

async function openLot(build, bookings, defer) {
  // Without helpers in the background, a request's work is all in its own connection.
  const postgres = await startCluster({
    settings: ["fsync=off", "autovacuum=off", "max_parallel_workers_per_gather=0"],
  });
  defer(postgres.remove);
  const env = { DATABASE_URL: postgres.url, PUBLIC_URL: "http://localhost", APP_SECRET: randomSecret() };
  const log = createLogger("warn");
  const database = await openMigrated(env, log);
  defer(database.close);
  const { db, pool } = database;
  const settings = { ...environmentSchema.parse(env), mode: "demo", dataDir: tmpdir() };
  const context = createAppContext(createPublicContext({ db, clock: systemClock, settings, log }));
  const spot = await seedBigLot(context, pool, bookings);
  await pool.query("analyze");
  await sumChanges(context);
  await pool.query("vacuum analyze");

  const cookie = await sessionCookie({ context: () => context }, "owner@example.com", ["support", "finance"]);
  const actor = await identify(context, new Headers({ cookie }));
  // Only the demo takes a session that has shown no passkey.
  await pool.query(`
    insert into passkeys values ('key', '${actor.userId}', null, 'localhost', '', 0, '{}', now());
    update passkey_steps set passkey_id = 'key'`);
  const { named, examples, downloads } = await addressesOf(context, pool, { spot, actor, bookings });
  const site = await startSite(build, { defer, env });

  async function load([address, expected = ""]) {
    const backends = await pool.query(
      "select pid from pg_stat_activity where backend_type = 'client backend'",
    );
    const stopServer = startCounting(site.processes());
    const stopDatabase = startCounting(backends.rows.map(({ pid }) => pid));
    const response = await fetch(site.url + address, { headers: { cookie }, redirect: "manual" });
    const body = Buffer.from(await response.arrayBuffer());
    const used = { server: stopServer(), database: stopDatabase(), bytes: body.length };
    const isTurnedAway = response.status >= 400 || response.headers.get("location")?.includes("sign-in");
    if (isTurnedAway || body.includes('"digest":"') || !body.includes(expected))
      throw new Error(`${address} gave ${response.status}, or lacks "${expected}"`);
    return used;
  }

  async function download(name) {
    let [wait, isDone] = [0, false];
    const loading = load(downloads[name]).finally(() => {
      isDone = true;
    });
    async function askMeanwhile() {
      while (!isDone) {
        const start = performance.now();
        await (await fetch(`${site.url}/api/health`)).arrayBuffer();
        wait = Math.max(wait, Math.round(performance.now() - start));
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
    }
    const [used] = await Promise.all([loading, askMeanwhile()]);
    return { ...used, wait };
  }

  const pages = { ...named, ...everyPage(examples) };
  return { named, pages, downloads, load, download, version: await postgresVersion(database) };
}

/** Each is an address, and a text that a right answer has. `named` are those that bookings weigh on. */
async function addressesOf(context, pool, { spot, actor, bookings }) {
  const { rows } = await pool.query(
    `select id, reference, plate, (select count(*)::integer from transfers) as transfers,
      (select count(*)::integer from bookings where $1 between stay->>'from' and stay->>'to') as cars
    from bookings where stay->>'from' = $1 limit 1`,
    [festival],
  );
  const [{ id, reference, plate, transfers, cars }] = rows;
  const draft = await writeDraft(
    { ...context, via: "console" },
    { actor, action: "resend_pass", values: { reference }, assistant: null },
  );
  const [start, end] = ["00:00", "24:00"].map((time) => instantOf(festival, time).getTime());
  await context.db.insert(linkedCalendars).values({
    ...{ id: "preview", ownerId: spot.ownerId, address: "", name: "Example", spotIds: [spot.id] },
    ...{
      filter: { counts: "all", words: [] },
      preview: [{ event: "a", start, end }],
      checkedAt: new Date(),
      syncedAt: new Date(),
    },
  });
  await pool.query(
    `insert into occupancies (spot_id, kind, during) values ($1, 'closure', tstzrange($2, $3))`,
    [spot.id, instantOf(addDays(now, 20), "00:00"), instantOf(addDays(now, 21), "24:00")],
  );
  await renewFeedLink(context, { actor, language: "en" });
  const owed = formatMoney((bookings - transfers) * share, "en");
  return {
    named: {
      "Her spots": ["/en/owner", spot.name],
      "Calendar, festival day": [`/en/owner/calendar?day=${festival}`, `${count(cars)} bookings`],
      "Closing that day": [`/en/owner/calendar/close?spots=${spot.id}&from=${festival}`, "CAR-"],
      "A linked calendar's preview": ["/en/owner/calendar/link/preview", "CAR-"],
      "Coming bookings": ["/en/owner/bookings", "CAR-"],
      "Past bookings, page 100": ["/en/owner/bookings?past=1&page=100", "CAR-"],
      "Bookings in a closure": [`/en/owner/bookings?closed=${now}`, "CAR-"],
      "One booking by its plate": [`/en/owner/bookings?query=${plate}`, id],
      Earnings: ["/en/owner/earnings", owed],
      "Her invoices": ["/en/owner/invoices", "OP-"],
      Account: ["/en/account"],
      "Finance's figures": ["/en/staff/finance", owed],
      Periods: ["/en/staff/finance/periods"],
      DAC7: [`/en/staff/finance/dac7/${year}`],
      "Her tax file": [`/en/staff/finance/owners/${spot.ownerId}`, owed],
      "Her listing's file": [`/en/staff/listings/${spot.id}`, spot.name],
    },
    examples: {
      "/owner/bookings/[id]": id,
      "/owner/calendar/link/[id]": "preview",
      "/owner/listings/[id]": spot.id,
      "/owner/listings/[id]/[step]": `${spot.id}/space`,
      "/owner/listings/[id]/published": spot.id,
      "/staff/actions/[name]": `suspend_listing?spot_id=${spot.id}`,
      "/staff/drafts/[id]": draft.id,
      "/staff/finance/dac7/[year]": String(year - 1),
      "/staff/finance/owners/[id]": spot.ownerId,
      "/staff/listings/[id]": spot.id,
      "/staff/support/bookings/[reference]": reference,
    },
    downloads: {
      "Her yearly statement": [`/en/owner/earnings/statement?year=${year}`],
      "Owners' totals": [`/en/staff/exports/owners?year=${year}`],
      "Her calendar feed": [new URL(await findFeedLink(context, { actor })).pathname, reference],
      "Her data": ["/api/account/export", `"total": "${(dayPrice / 100).toFixed(2)}"`],
    },
  };
}

/** From the app's folder, so that none is forgotten. */
function everyPage(examples) {
  const routes = readdirSync(packageFile("app/[locale]"), { recursive: true })
    .filter((file) => /^(owner|account|staff)\/(.*\/)?page\.tsx$/.test(file))
    .map((file) => `/${path.dirname(file)}`);
  return Object.fromEntries(
    routes.map((route) => {
      if (route.includes("[") && !examples[route]) throw new Error(`Give ${route} an example.`);
      return [route, [`/en${route.replace(/\[.*\]/, examples[route])}`]];
    }),
  );
}

/** Gives the way to ask for the milliseconds that these processes' threads have run since. */
function startCounting(pids) {
  const read = (file) => {
    try {
      return Number(readFileSync(file, "utf8").split(" ")[0]) / 1e6;
    } catch {
      // A thread or an idle connection has ended.
      return 0;
    }
  };
  const files = pids.flatMap((pid) =>
    read(`/proc/${pid}/schedstat`)
      ? readdirSync(`/proc/${pid}/task`).map((id) => `/proc/${pid}/task/${id}/schedstat`)
      : [],
  );
  const before = files.map(read);
  return () => files.reduce((sum, file, index) => sum + Math.max(0, read(file) - before[index]), 0);
}

function medianOf(runs) {
  const middle = (figure) => runs.map((run) => run[figure]).sort((a, b) => a - b)[runs.length >> 1];
  return { server: middle("server"), database: middle("database"), bytes: middle("bytes") };
}
