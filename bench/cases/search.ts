import { writeFile } from "node:fs/promises";
import { loadavg } from "node:os";
import { packageFile } from "@/lib/platform/package-files";
import { servers, startMeilisearch } from "@/tests/support/servers";
import { postgresVersion } from "../markdown";
import { chart, report } from "../report";
import { contextOn, timePatterns, timeSearches } from "../searches";
import { seededPglite, seededPostgres } from "../seed";
import { timeToolCalls } from "../tool-calls";
import { createWorld } from "../world";

const sizes = [10_000, 100_000];

export async function measure({ serverUrl, present, rounds, write, defer }) {
  if (!servers.Meilisearch) throw new Error("This case needs Meilisearch: see docs/measure-it.md.");
  const meilisearch = await startMeilisearch();
  defer(meilisearch.stop);

  const sites = [];
  for (const size of sizes) {
    console.error(`Preparing ${size} spots`);
    const world = createWorld(size);
    const [postgres, pglite] = await Promise.all([seededPostgres(serverUrl, world), seededPglite(world)]);
    defer(postgres.close);
    defer(pglite.close);
    sites.push({ world, postgres, pglite });
  }

  const searches = await timeSearches(sites, meilisearch, rounds);
  const patterns = await timePatterns(sites[1], rounds);
  const requests = await timeToolCalls(sites[1], rounds * 3, { present, serverUrl, defer });
  const versions = await versionsOf(sites[1], meilisearch);
  const largest = searches.filter(({ size }) => size === sizes[1]);
  if (write) await writeFile(packageFile("docs/performance.svg"), chart(largest));
  return report({ searches, patterns, requests, sizes, rounds, versions, load: loadavg()[0] });
}

async function versionsOf({ postgres }, meilisearch) {
  const { pkgVersion } = await contextOn(postgres, meilisearch.settings).meili.patient.getVersion();
  return [await postgresVersion(postgres), `Meilisearch ${pkgVersion}`];
}
