// `npm run bench`. Each file in cases/ exports `measure`, which gives its results as Markdown.
import { readdirSync } from "node:fs";
import path from "node:path";
import { Argument, Command, InvalidArgumentError } from "commander";
import { withCleanup } from "@/cli/cleanup";
import { servers, startPostgres } from "@/tests/support/servers";
import { buildOf, presentBuild } from "./builds";
import { writeResults } from "./markdown";

const names = readdirSync(new URL("cases", import.meta.url)).map((file) => path.parse(file).name);

function wholeNumber(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(text);
}

const command = new Command("npm run bench --")
  .addArgument(new Argument("[cases...]", "all by default").choices(names))
  .option("--against <commit>", "also build this commit, and measure it beside the present one")
  .option("--rounds <count>", "how often each thing is timed", wholeNumber, 100)
  .option("--write", "put the results in docs/measure-it.md")
  .parse();
const { against, rounds, write } = command.opts();
if (!servers.PostgreSQL) throw new Error("The benchmark needs PostgreSQL: see docs/measure-it.md.");

const earlier = against && buildOf(against);
await withCleanup(async (defer) => {
  const ownServer = process.env.TEST_DATABASE_URL ? undefined : await startPostgres();
  defer(async () => ownServer?.stop());
  const serverUrl = ownServer?.url ?? process.env.TEST_DATABASE_URL;
  for (const name of command.args.length > 0 ? command.args : names) {
    const { measure } = await import(`./cases/${name}`);
    const results = await withCleanup((defer) =>
      measure({ serverUrl, present: presentBuild, earlier, rounds, write, defer }),
    );
    console.log(`${results}\n`);
    if (write) await writeResults(name, results);
  }
});
process.exit();
