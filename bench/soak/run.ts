import { loadavg } from "node:os";
import { setTimeout as pause } from "node:timers/promises";
import { parseArgs } from "node:util";
import { withCleanup } from "@/cli/cleanup";
import { createLogger } from "@/lib/platform/log";
import { openDatabase } from "@/lib/platform/open-database";
import { seededRandom } from "@/lib/platform/seeded-random";
import { findPostgres } from "@/scripts/find-program";
import { driveOverHttp } from "@/tests/simulation/drive-over-http";
import { createWitness } from "@/tests/simulation/town";
import { postgresVersion, writeResults } from "../markdown";
import { createBalancer } from "./balancer";
import { inspectSite } from "./inspect";
import { memoryBreaches, watchMemory } from "./memory";
import { report } from "./report";
import { searchOverHttp } from "./search-over-http";
import { killInstance, promoteStandby, restartDatabase, startSite } from "./site";

const clients = { searchers: 4, drivers: 2 };

const { values: options } = parseArgs({
  options: { seconds: { type: "string", default: "300" }, write: { type: "boolean" } },
});
const seconds = Number(options.seconds);
if (!Number.isInteger(seconds) || seconds < 30) throw new Error("Give --seconds a whole number from 30 up.");
if (!findPostgres()) throw new Error("The soak test needs PostgreSQL's initdb: see docs/measure-it.md.");

const countTold = ({ told }) => [...told.values()].filter((status) => status !== "held").length;

const results = await withCleanup(async (defer) => {
  console.error("Starting two instances, a primary and a synchronous standby");
  const witness = createWitness();
  const balancer = createBalancer(witness);
  const site = await startSite({ balancer, dice: seededRandom("soak"), spotsToBook: seconds }, defer);
  const versions = [await postgresVersion(site.database)];

  const traffic = { request: balancer.request, spots: site.spots, witness, isOver: false };
  const [started, readMemory] = [performance.now(), watchMemory(site)];
  const driving = [
    ...Array.from({ length: clients.drivers }, (_, seed) => driveOverHttp(traffic, seededRandom(`${seed}`))),
    ...Array.from({ length: clients.searchers }, (_, seed) =>
      searchOverHttp(traffic, seededRandom(`search:${seed}`)),
    ),
  ];
  async function reach(share, next) {
    await pause(Math.max(0, started + share * seconds * 1000 - performance.now()));
    console.error(next);
  }
  await reach(0.2, "Killing an instance");
  await killInstance(site, balancer);
  await reach(0.4, "Crashing the database");
  const outage = await restartDatabase(site, balancer);
  await reach(0.75, "Promoting the standby");
  const promotion = await promoteStandby(site, balancer, witness);
  const confirmedBefore = countTold(witness);
  await reach(1, "Auditing");
  // A short run on a busy machine may have had no time for a booking since.
  for (let waited = 0; waited < 60 && countTold(witness) === confirmedBefore; waited++) await pause(1000);
  traffic.isOver = true;
  const measured = {
    seconds: Math.round((performance.now() - started) / 1000),
    answers: [...balancer.answers],
    memory: readMemory(),
    load: loadavg()[0],
  };
  await Promise.all(driving);

  const promoted = await openDatabase({ DATABASE_URL: site.standbyUrl }, createLogger("silent"));
  defer(promoted.close);
  const { counts, breaches } = await inspectSite(site, promoted, witness);
  if (promotion.lost > 0) breaches.push(`The standby lacks ${promotion.lost} bookings that were confirmed`);
  if (promotion.confirmed === 0) breaches.push("Nothing was confirmed before the promotion");
  if (countTold(witness) === confirmedBefore) breaches.push("Nothing was confirmed after the promotion");
  if (!promotion.wasSearched) breaches.push("No search read the replica");
  breaches.push(...memoryBreaches(measured.memory));
  return { ...measured, clients, outage, promotion, counts, breaches, versions };
});

console.log([report(results), ...results.breaches].join("\n"));
if (options.write) await writeResults("soak", report(results));
process.exit(results.breaches.length > 0 ? 1 : 0);
