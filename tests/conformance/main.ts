// `npm run conformance [filter]`: the official MCP suite, against the built demo and the partner client.
import { networkInterfaces } from "node:os";
import { launchDemo } from "@/playwright/support/demo";
import { startClientUnderTest } from "./client-under-test";
import { clientScenarios, serverScenarios } from "./scenarios";
import { runScenario } from "./suite";

const [filter = ""] = process.argv.slice(2);

if (Number.parseInt(process.versions.node, 10) < 22) throw new Error("The suite needs Node 22 or later.");
if (
  Object.values(networkInterfaces())
    .flat()
    .some(({ internal }) => !internal)
)
  throw new Error(
    "The suite's mocks bind every interface. Use `npm run conformance`, which has only loopback.",
  );

const demo = await launchDemo({ empty: true });
const client = await startClientUnderTest(demo.context());
const sides = [
  serverScenarios.map((run) => ({ ...run, args: ["server", "--url", demo.url + run.subject] })),
  clientScenarios.map((run) => ({ ...run, args: ["client", "--command", client.command] })),
];
const isWanted = ({ subject, revision, scenario }) => `${subject} ${revision} ${scenario}`.includes(filter);

async function runInTurn(runs) {
  const outcomes = [];
  for (const run of runs.filter(isWanted)) {
    const { ok, output, ...checks } = await runScenario(run);
    console.log(`${ok ? "ok  " : "FAIL"} ${run.subject} ${run.revision} ${run.scenario}`);
    if (!ok) console.log(output);
    outcomes.push({ group: `${run.subject} ${run.revision}`, ok, ...checks });
  }
  return outcomes;
}

const results = (await Promise.all(sides.map(runInTurn))).flat();
await demo.stop();

const totals = Object.entries(Object.groupBy(results, ({ group }) => group)).map(([group, members]) => {
  const sum = (name) => members.reduce((total, member) => total + Number(member[name]), 0);
  const checks = { "checks passed": sum("passed"), failed: sum("failed"), skipped: sum("skipped") };
  return [group, { scenarios: members.length, "as expected": sum("ok"), ...checks }];
});
console.table(Object.fromEntries(totals));
process.exit(results.length > 0 && results.every(({ ok }) => ok) ? 0 : 1);
