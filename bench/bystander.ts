import { equal } from "node:assert/strict";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import pg from "pg";
import { seededRandom } from "@/lib/platform/seeded-random";
import { startOprit } from "@/playwright/support/demo";
import { festivalDay } from "./festival-lot";
import { count, table } from "./markdown";
import { siteSettings } from "./sandboxed-context";
import { startSite } from "./site";
import { percentile } from "./timing";

const target = 10;
const ghent = { latitude: 51.05, longitude: 3.7167 };

/** A listing file of spots that lie up to `spread` degrees from a point. */
export function listingFile(rowCount, { latitude, longitude }, spread) {
  const { uniform, between } = seededRandom(rowCount);
  const near = (degrees) => (degrees + uniform(-spread, spread)).toFixed(5);
  const rows = Array.from(
    { length: rowCount },
    (_, row) =>
      `G-${row},Garage ${row},garage,Stationsstraat,${between(1, 200)},9000,Gent,${near(latitude)},${near(longitude)},12,Easy to reach and dry.`,
  );
  const header =
    "reference,name,type,street,house_number,postcode,city,latitude,longitude,day_price,description";
  return [header, ...rows].join("\n");
}

/** A build's server with 2,000 spots in Ghent, and someone who searches there 40 times a second. */
export async function startWatchedSite(build, { serverUrl, defer }) {
  const site = await startSite(build, { serverUrl, defer });
  const pool = new pg.Pool({ connectionString: site.databaseUrl });
  defer(() => pool.end());

  async function importFile(owner, content) {
    const file = path.join(site.dataDir, `${owner}.csv`);
    await writeFile(file, content);
    const args = ["listings", "import", file, "--owner", owner, "--publish", "--data-dir", site.dataDir];
    const env = { ...siteSettings, DATABASE_URL: site.databaseUrl };
    const { code, stderr } = await startOprit(args, { executable: build.executable, env }).exited;
    equal(code, 0, stderr);
  }
  await importFile("ghent@example.com", listingFile(2000, ghent, 0.03));
  // Comparing their addresses would disturb the quiet.
  await pool.query("delete from addresses_to_compare; analyze");

  const thread = new Worker(new URL("bystander-thread.mjs", import.meta.url), {
    execArgv: [],
    workerData: { url: site.url, centre: ghent, day: festivalDay, everyMs: 25 },
  });
  defer(() => thread.terminate());
  await once(thread, "message");

  /** The milliseconds of each search that began during the work. */
  async function searchesDuring(work) {
    thread.postMessage("start");
    await work();
    thread.postMessage("stop");
    return (await once(thread, "message"))[0];
  }
  await searchesDuring(() => pause(5000));

  /** Searches on the quiet server and then during the work, `times` over. */
  async function watch(work, times = 1) {
    const result = { quiet: [], busy: [], seconds: 0 };
    for (let time = 0; time < times; time++) {
      result.quiet.push(...(await searchesDuring(() => pause(5000 / times))));
      const started = performance.now();
      result.busy.push(...(await searchesDuring(work)));
      result.seconds += (performance.now() - started) / 1000 / times;
    }
    return result;
  }
  return { ...site, pool, importFile, watch };
}

/** Each row is a `name` and what `watch` gave. */
export function bystanderTable(rows) {
  const ms = (value) => (Number.isFinite(value) ? count(Math.round(value)) : "refused");
  return table(
    [
      "During",
      "Which took, s",
      "Quiet, ms",
      "Meanwhile, ms",
      "Slowest, ms",
      `Ratio; the target is at most ${target}×`,
    ],
    rows.map(({ name, quiet, busy, seconds }) => {
      const [before, during] = [quiet, busy].map((times) => percentile(times, 0.95));
      const ratio = `${(during / before).toFixed(1)}×${during / before > target ? " (missed)" : ""}`;
      return [name, seconds.toFixed(1), before.toFixed(1), ms(during), ms(percentile(busy, 1)), ratio];
    }),
  );
}
