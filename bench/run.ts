import { writeFile } from "node:fs/promises";
import { loadavg } from "node:os";
import { parseArgs } from "node:util";
import { withCleanup } from "@/cli/cleanup";
import { packageFile } from "@/lib/platform/package-files";
import { servers, startMeilisearch, startPostgres } from "@/tests/support/servers";
import { postgresVersion, writeResults } from "./markdown";
import { chart, report } from "./report";
import { contextOn, timePatterns, timeSearches } from "./searches";
import { seededPglite, seededPostgres } from "./seed";
import { timeToolCalls } from "./tool-calls";
import { createWorld } from "./world";

const sizes = [10_000, 100_000];

const { values: options } = parseArgs({
  options: { rounds: { type: "string", default: "100" }, write: { type: "boolean" } },
});
const rounds = Number(options.rounds);
if (!Number.isInteger(rounds) || rounds < 1) throw new Error("Give --rounds a whole number above zero.");
const missing = ["PostgreSQL", "Meilisearch"].filter((name) => !servers[name]);
if (missing.length > 0)
  throw new Error(`The benchmark needs ${missing.join(" and ")}: see docs/measure-it.md.`);

await withCleanup(async (defer) => {
  const ownServer = process.env.TEST_DATABASE_URL ? undefined : await startPostgres();
  defer(async () => ownServer?.stop());
  const meilisearch = await startMeilisearch();
  defer(meilisearch.stop);

  const sites = [];
  for (const size of sizes) {
    console.error(`Preparing ${size} spots`);
    const world = createWorld(size);
    const [postgres, pglite] = await Promise.all([
      seededPostgres(ownServer?.url ?? process.env.TEST_DATABASE_URL, world),
      seededPglite(world),
    ]);
    defer(postgres.close);
    defer(pglite.close);
    sites.push({ world, postgres, pglite });
  }

  const searches = await timeSearches(sites, meilisearch, rounds);
  const patterns = await timePatterns(sites[1], rounds);
  const requests = await timeToolCalls(sites[1], rounds * 3);
  const versions = await versionsOf(sites[1], meilisearch);
  const results = report({ searches, patterns, requests, sizes, rounds, versions, load: loadavg()[0] });
  console.log(results);
  if (options.write) await writeDocs(results, chart(searches.filter(({ size }) => size === sizes[1])));
});
process.exit();

async function versionsOf({ postgres }, meilisearch) {
  const { pkgVersion } = await contextOn(postgres, meilisearch.settings).meili.patient.getVersion();
  return [await postgresVersion(postgres), `Meilisearch ${pkgVersion}`];
}

async function writeDocs(results, svg) {
  await writeResults("search", results);
  await writeFile(packageFile("docs/performance.svg"), svg);
}
