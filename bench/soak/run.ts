import { loadavg } from "node:os";
import { setTimeout as pause } from "node:timers/promises";
import { parseArgs } from "node:util";
import { withCleanup } from "@/cli/cleanup";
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
import { killInstance, restartDatabase, startSite } from "./site";

const clients = { searchers: 4, drivers: 2 };

const { values: options } = parseArgs({
  options: { seconds: { type: "string", default: "300" }, write: { type: "boolean" } },
});
const seconds = Number(options.seconds);
if (!Number.isInteger(seconds) || seconds < 30) throw new Error("Give --seconds a whole number from 30 up.");
if (!findPostgres()) throw new Error("The soak test needs PostgreSQL's initdb: see docs/measure-it.md.");

const results = await withCleanup(async (defer) => {
  console.error("Starting two instances, a primary and a replica");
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
  await reach(0.5, "Crashing the database");
  const outage = await restartDatabase(site, balancer);
  await reach(1, "Auditing");
  traffic.isOver = true;
  const measured = {
    seconds: Math.round((performance.now() - started) / 1000),
    answers: [...balancer.answers],
    memory: readMemory(),
    load: loadavg()[0],
  };
  await Promise.all(driving);

  const { counts, breaches } = await inspectSite(site, witness);
  breaches.push(...memoryBreaches(measured.memory));
  return { ...measured, clients, outage, counts, breaches, versions };
});

console.log([report(results), ...results.breaches].join("\n"));
if (options.write) await writeResults("soak", report(results));
process.exit(results.breaches.length > 0 ? 1 : 0);
