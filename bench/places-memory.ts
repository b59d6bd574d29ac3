import { createWriteStream } from "node:fs";
import { rm } from "node:fs/promises";
import { loadavg } from "node:os";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { parseArgs } from "node:util";
import { withCleanup } from "@/cli/cleanup";
import { createLogger } from "@/lib/platform/log";
import { bestLines, generateStreets } from "@/tests/places/generated-best";
import { startCluster } from "@/tests/support/cluster";
import { openMigrated } from "@/tests/support/database";
import { temporaryFolder } from "@/tests/support/processes";
import { count, machine, postgresVersion, table } from "./markdown";
import { measureCommand } from "./measure-command";

const { values: options } = parseArgs({
  options: {
    streets: { type: "string", default: "150000" },
    rows: { type: "string", default: "47" },
    grouped: { type: "boolean" },
    embedded: { type: "boolean" },
  },
});
const limitMb = 500;

await withCleanup(async (defer) => {
  const dataDir = await temporaryFolder();
  defer(() => rm(dataDir, { recursive: true }));
  const streets = generateStreets({ count: Number(options.streets), rows: Number(options.rows) });
  const file = path.join(dataDir, "addresses.csv");
  await pipeline(
    inChunks(bestLines(streets, { grouped: Boolean(options.grouped) })),
    createWriteStream(file),
  );

  const postgres = options.embedded ? undefined : await startCluster();
  if (postgres) defer(postgres.remove);
  const env = postgres ? { DATABASE_URL: postgres.url } : {};
  const open = () => openMigrated({ ...env, dataDir }, createLogger("warn"));
  // Closed again, so that the command runs the embedded database itself.
  await (await open()).close();
  const { peakMb, seconds, cpuSeconds } = await measureCommand(
    ["places", "import", file, "--data-dir", dataDir],
    env,
  );

  const database = await open();
  defer(database.close);
  const { rows } = await database.pool.query(
    "select pg_total_relation_size(name) / 1000000 as mb from unnest(array['places', 'street_houses']) name",
  );
  const rowCount = streets.reduce((sum, street) => sum + street.rows, 0);
  console.log(
    table(
      ["Rows", "Streets", "Peak memory, MB", "Seconds", "Processor seconds", "Streets, MB", "Houses, MB"],
      [[count(rowCount), count(streets.length), peakMb, seconds, cpuSeconds, ...rows.map(({ mb }) => mb)]],
    ),
  );
  console.log(`\n${machine({ load: loadavg()[1], versions: [await postgresVersion(database)] })}`);
  if (peakMb >= limitMb) throw new Error(`The import took ${peakMb} MB.`);
});

function* inChunks(lines) {
  let chunk = "";
  for (const line of lines) {
    chunk += `${line}\n`;
    if (chunk.length < 60_000) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}
