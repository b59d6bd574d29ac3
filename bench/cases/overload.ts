import { readFileSync } from "node:fs";
import { loadavg } from "node:os";
import { setTimeout as pause } from "node:timers/promises";
import { inDays } from "@/playwright/support/bookings";
import { pressPay } from "@/tests/support/bookings";
import { addGarages, keepArriving, keepAsking } from "../crowd";
import { count, machine, postgresVersion, table } from "../markdown";
import { seededPostgres } from "../seed";
import { copyDatabase, startSite, untilIdle } from "../site";
import { limitMb } from "../soak/memory";
import { percentile } from "../timing";
import { createVariedWorld } from "../world";

/** Like a first visit or a probe, none of these has a connection open. */
const fresh = { connection: "close" };

/** Drivers pay, and health is asked, while a crowd wants far more results pages than there can be. */
export async function measure({ serverUrl, present, rounds, defer }) {
  const seeded = await seededPostgres(serverUrl, createVariedWorld(100_000), "varied");
  await seeded.close();
  const DATABASE_URL = await copyDatabase(serverUrl, new URL(seeded.url).pathname.slice(1), defer);
  const site = await startSite(present, { serverUrl, defer, env: { DATABASE_URL, PROCESSES: "2" } });
  await untilIdle(site);
  const garages = await addGarages(site, defer, { amongOthers: true });
  const seconds = rounds / 5;
  for (const spot of garages.spots.slice(0, 4)) await buy(site, spot);
  await keepAsking(site, { connections: 16, seconds });
  const { perSecond: capacity } = await keepAsking(site, { connections: 16, seconds: seconds / 4 });

  const tenfold = { perSecond: 10 * capacity, seconds };
  const crowds = {
    "Ten times the load": () => keepArriving(site, tenfold),
    "The same, each on a new connection": () => keepArriving(site, { ...tenfold, reconnect: true }),
    "500 connections": () => keepAsking(site, { connections: 500, seconds }),
  };
  const runs = [];
  for (const crowd of Object.values(crowds)) runs.push(await liveThrough(site, garages, crowd()));

  const { rows } = await garages.pool.query("select status from bookings where status = 'confirmed'");
  const paying = runs.flatMap(({ drivers }) => drivers).length;
  const peakMb = Math.max(...site.processes().map(peakMbOf));
  const met = (isMet) => (isMet ? "" : " (missed)");
  const allOf = (results) => {
    const good = results.filter(({ ok }) => ok).length;
    return `${good} of ${results.length}${met(good === results.length)}`;
  };
  const spread = (times) =>
    times.length > 0
      ? `${[0.5, 0.95].map((share) => count(Math.round(percentile(times, share)))).join(", ")} ms`
      : "";
  const measures = {
    "Asked a second": ({ pages }) => count(Math.round(pages.sent / seconds)),
    "Served a second": ({ pages }) => count(Math.round(pages.perSecond)),
    "Time to be served": ({ pages }) => spread(pages.served),
    "Time to be refused": ({ pages }) => spread(pages.refused),
    "Neither served nor refused": ({ pages }) => `${pages.failed}${met(pages.failed === 0)}`,
    "Drivers who got their pass": ({ drivers }) => allOf(drivers),
    "Time from checkout to pass": ({ drivers }) => spread(drivers.map(({ ms }) => ms)),
    "Health checks answered": ({ probes }) => allOf(probes),
    "Time for a health check": ({ probes }) => spread(probes.map(({ ms }) => ms)),
  };
  return [
    table(
      ["", ...Object.keys(crowds)],
      Object.entries(measures).map(([name, of]) => [name, ...runs.map(of)]),
    ),
    `Without overload it serves ${Math.round(capacity)} pages a second. Times are the median and the 95th percentile. ` +
      `The database holds ${rows.length - 4} confirmed bookings for ${paying} drivers${met(rows.length - 4 === paying)}. ` +
      `The largest process peaked at ${Math.round(peakMb)} MB, against a limit of ${limitMb}${met(peakMb < limitMb)}.`,
    machine({ load: loadavg()[0], versions: [await postgresVersion(garages)] }),
  ].join("\n\n");
}

/** Two drivers and two health checks a second, for as long as the crowd lasts. */
async function liveThrough(site, { spots }, crowd) {
  const [drivers, probes] = [[], []];
  let pages = null;
  while (!pages) {
    drivers.push(timed(() => buy(site, spots[drivers.length % spots.length])));
    probes.push(timed(() => answerOf(`${site.url}/api/health`, { signal: AbortSignal.timeout(5000) })));
    pages = await Promise.race([crowd, pause(500)]);
  }
  return { pages, drivers: await Promise.all(drivers), probes: await Promise.all(probes) };
}

/** From checkout to the pass. She tries nothing twice. */
async function buy(site, spot) {
  const plate = "1-XYZ-987";
  const order = {
    spot_id: spot.id,
    from: inDays(7),
    email: "driver@example.com",
    plate,
    expected_total: "12.00",
  };
  const checkout = await answerOf(`${site.url}/api/v1/checkouts`, {
    method: "POST",
    body: JSON.stringify(order),
  });
  const { pathname, search } = new URL(await pressPay(JSON.parse(checkout.body).checkout_url));
  const back = await answerOf(site.url + pathname + search);
  const pass = await answerOf(site.url + back.location.match(/\/\w\w\/bookings\/[\w-]+/)[0]);
  if (!pass.body.includes(plate)) throw new Error("The pass is not hers.");
}

async function answerOf(url, options = {}) {
  const response = await fetch(url, { ...options, headers: fresh, redirect: "manual" });
  const body = await response.text();
  if (response.status >= 400) throw new Error(`${response.status}: ${body}`);
  return { body, location: response.headers.get("location") };
}

async function timed(work) {
  const started = performance.now();
  const ok = await work().then(
    () => true,
    (error) => void console.error(error.message),
  );
  return { ok, ms: performance.now() - started };
}

/** The most that Linux has seen it use. */
const peakMbOf = (pid) =>
  (Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s+(\d+)/)[1]) * 1024) / 1e6;
