import { loadavg } from "node:os";
import { addGarages, keepAsking } from "../crowd";
import { machine, postgresVersion, table } from "../markdown";
import { startSite } from "../site";
import { percentile } from "../timing";

const target = 1.5;
const connections = 16;

/** Results pages a second from two processes, against one. */
export async function measure({ serverUrl, present, rounds, defer }) {
  const one = await startSite(present, { serverUrl, defer });
  const garages = await addGarages(one, defer);
  const env = { PROCESSES: "2", DATABASE_URL: one.databaseUrl };
  const two = await startSite(present, { serverUrl, defer, env });
  const sides = [one, two].map((site) => ({ site, rates: [], served: 0, cpuMs: 0 }));

  // Each process compiles its own hot code, so each gets as long to warm up.
  for (const [index, { site }] of sides.entries())
    await keepAsking(site, { connections, seconds: (rounds / 8) * (index + 1) });
  for (let turn = 0; turn < 5; turn++)
    for (const side of sides) {
      const before = side.site.cpuMs();
      const { perSecond, served, sent } = await keepAsking(side.site, { connections, seconds: rounds / 20 });
      if (served.length < sent) throw new Error(`Only ${served.length} of ${sent} pages were served.`);
      side.rates.push(perSecond);
      side.served += served.length;
      side.cpuMs += side.site.cpuMs() - before;
    }

  const rates = sides.map(({ rates }) => percentile(rates, 0.5));
  const ratio = rates[1] / rates[0];
  return [
    table(
      ["Processes", "Results pages a second", "CPU for a page"],
      sides.map(({ cpuMs, served }, index) => [
        index + 1,
        rates[index].toFixed(0),
        `${(cpuMs / served).toFixed(1)} ms`,
      ]),
    ),
    `Two serve ${ratio.toFixed(2)} times as many as one, against a target of ${target}${ratio < target ? " (missed)" : ""}.`,
    machine({ load: loadavg()[0], versions: [await postgresVersion(garages)] }),
  ].join("\n\n");
}
