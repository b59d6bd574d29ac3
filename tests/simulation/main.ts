// `npm run simulate`. docs/measure-it.md describes it.
import { Command, InvalidArgumentError, Option } from "commander";
import { servers, startPostgres } from "../support/servers";

function wholeNumber(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(text);
}

const options = new Command("npm run simulate --")
  .option("--bookings <count>", "how many bookings to make", wholeNumber, 1000)
  .option("--seed <text>", "fixes the dice", "1")
  .option("--kills <count>", "drive the built server instead, and kill it this often", wholeNumber)
  .addOption(
    new Option("--engine <name>", "the database")
      .choices(servers.PostgreSQL ? ["postgres", "embedded"] : ["embedded"])
      .default(servers.PostgreSQL ? "postgres" : "embedded"),
  )
  .parse()
  .opts();

const postgres =
  options.engine === "postgres" && !process.env.TEST_DATABASE_URL ? await startPostgres() : undefined;
if (postgres) process.env.TEST_DATABASE_URL = postgres.url;
// Loaded only now, because the database helpers read that variable as they load.
const simulate = options.kills
  ? (await import("./simulate-crashes")).simulateCrashes
  : (await import("./simulate-faults")).simulateFaults;

const { counts, breaches } = await simulate(options).finally(() => postgres?.stop());
for (const [name, count] of Object.entries(counts)) console.log(`${String(count).padStart(7)}  ${name}`);
for (const breach of breaches) console.error(breach);
console.log(`${breaches.length} breaches with seed ${options.seed} on ${options.engine}`);
process.exitCode = breaches.length > 0 ? 1 : 0;
