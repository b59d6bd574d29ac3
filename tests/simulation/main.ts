// `npm run simulate`. docs/measure-it.md describes it.
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { documentFile } from "@/lib/invoices/files/document-file";
import { fatalFindings, hasPeppolRules } from "../support/peppol-rules";
import { temporaryFolder } from "../support/processes";
import { servers, startPostgres } from "../support/servers";
import { tellStories } from "./tell-story";

function wholeNumber(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(text);
}

const options = new Command("npm run simulate --")
  .option("--bookings <count>", "how many bookings to make", wholeNumber, 1000)
  .option("--stays <count>", "let this many drivers park by the month instead", wholeNumber)
  .option("--months <count>", "for how long", wholeNumber, 14)
  .option("--seed <text>", "fixes the dice", "1")
  .option("--kills <count>", "kill the built server this often, or with --stays a worker", wholeNumber)
  .addOption(
    new Option("--engine <name>", "the database")
      .choices(servers.PostgreSQL ? ["postgres", "embedded"] : ["embedded"])
      .default(servers.PostgreSQL ? "postgres" : "embedded"),
  )
  .parse()
  .opts();

if (options.stays && options.kills && options.engine !== "postgres")
  throw new Error("A worker of its own needs --engine postgres.");

const postgres =
  options.engine === "postgres" && !process.env.TEST_DATABASE_URL ? await startPostgres() : undefined;
if (postgres) process.env.TEST_DATABASE_URL = postgres.url;
// Loaded only now, because the database helpers read that variable as they load.
async function simulate() {
  const onProgress = (news) => console.error(`${Math.round(process.uptime())} s: ${news}`);
  const onDay = (day) => day.endsWith("-01") && onProgress(`Reached ${day}`);
  if (options.stays) return (await import("./simulate-months")).simulateMonths({ ...options, onDay });
  if (options.kills) return (await import("./simulate-crashes")).simulateCrashes(options);
  return (await import("./simulate-faults")).simulateFaults({ ...options, onProgress });
}

const [startedAt, cpuAtStart] = [performance.now(), process.cpuUsage()];
const { counts, breaches, records } = await simulate().finally(() => postgres?.stop());
counts["milliseconds a booking"] = Math.round((performance.now() - startedAt) / counts["bookings confirmed"]);
const { user, system } = process.cpuUsage(cpuAtStart);
counts["of which Node's CPU"] = Math.round((user + system) / 1000 / counts["bookings confirmed"]);
counts["MB of memory at most"] = Math.round(process.resourceUsage().maxRSS / 1024);
if (hasPeppolRules) {
  const { documents } = records;
  const files = await Promise.all(
    documents.map((row) => documentFile({ ...row, issuedOn: row.issued_on }, "ubl")),
  );
  const findings = await fatalFindings(files.map(({ content }) => content));
  counts["documents held to Peppol's rules"] = findings.length;
  breaches.push(
    ...findings.flatMap((found, index) => found.map((rule) => `${documents[index].number}: ${rule}`)),
  );
}
for (const [name, count] of Object.entries(counts)) console.log(`${String(count).padStart(7)}  ${name}`);
for (const breach of breaches) console.error(breach);
const stories = breaches.slice(0, 100).flatMap((breach) => tellStories(breach, records));
if (stories.length > 0) {
  const file = path.join(await temporaryFolder(), "breaches.json");
  await writeFile(file, JSON.stringify(stories, null, 2));
  console.error(`The records of these bookings are in ${file}`);
}
console.log(`${breaches.length} breaches with seed ${options.seed} on ${options.engine}`);
process.exitCode = breaches.length > 0 ? 1 : 0;
